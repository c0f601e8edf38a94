//! Gives Java the site's stack and the serial garbage collector, unless the user has chosen others.

use super::java_options::UserOptions;
use super::{insert_options, prepend_to_variable};
use crate::subprocess::{Launch, MB, Stack};

/// The environment variable that carries our options when the command does not name `java` itself.
pub const OUR_VARIABLE: &str = "JDK_JAVA_OPTIONS";

const SITE_STACK_BYTES: u64 = 512 * MB;

/// Left to itself, Java lets garbage pile up in step with the machine's memory and cores, and that
/// garbage would count as the program's memory. These options keep it to 32 MB.
const FIXED_OPTIONS: [&str; 4] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    // With one processor, Java also picks the serial collector if no option names a collector.
    "-XX:ActiveProcessorCount=1",
    "-XX:MaxNewSize=32m",
    // Without this option, a heap smaller than MaxNewSize brings a warning on standard output.
    "-Xlog:gc+ergo=off",
];

/// Adds our options for Java to a launch.
pub fn set_up(launch: &mut Launch) {
    let users = UserOptions::of(&launch.words);
    let mut options = FIXED_OPTIONS.map(String::from).to_vec();
    // Our options override most of the environment, so a stack size set there is repeated here.
    // That also applies the size to the main thread, which JAVA_TOOL_OPTIONS alone does not.
    options.push(users.stack_option.unwrap_or_else(site_stack_option));
    // Java refuses to start if two collectors are named.
    if !users.may_name_collector {
        options.push("-XX:+UseSerialGC".into());
    }
    if !insert_options(launch, &["java"], &options) {
        prepend_to_variable(launch, OUR_VARIABLE, &options.join(" "));
    }
}

fn site_stack_option() -> String {
    let bytes = match Stack::address_space() {
        // The heap takes half of a limited address space, and a dozen threads each take a stack.
        Some(space) => SITE_STACK_BYTES.min(space / 256),
        None => SITE_STACK_BYTES,
    };
    format!("-Xss{}k", bytes / 1024)
}
