//! Judges the C++, Java, Python and Node.js programs of `tests/programs/right` and `wrong`, built
//! and run as their writers would. A test that needs a compiler or interpreter is ignored by
//! default.
#![cfg(unix)]

use crate::{MINERAL, Ran, run};
use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;
use tempfile::TempDir;

/// A temporary folder with the programs, `mineral` and `deep.in`. That input is a full cave, on
/// which a recursive search goes 10,000 cells deep.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        symlink(MINERAL, desk.0.path().join("mineral")).unwrap();
        for kind in ["right", "wrong"] {
            let programs = format!("{}/tests/programs/{kind}/.", env!("CARGO_MANIFEST_DIR"));
            run(Command::new("cp").args(["-R", &programs]).arg(desk.0.path()), "").says(0, &[]);
        }
        let cave = ("x".repeat(100) + "\n").repeat(100);
        let throws = "100 ".repeat(100);
        fs::write(desk.0.path().join("deep.in"), format!("100 100\n{cave}100\n{throws}")).unwrap();
        desk
    }

    fn shell(&self, line: &str) -> Ran {
        run(Command::new("sh").args(["-c", line]).current_dir(&self.0), "")
    }

    fn judge(&self, program: &str) -> Ran {
        self.shell(&format!("./mineral judge --brief --tests deep.in -- {program}"))
    }

    /// Checks that a program passes the whole suite and a short search, and that both summaries
    /// contain `limits`.
    #[track_caller]
    fn assert_passes(&self, program: &str, limits: &str) {
        for trial in ["judge", "stress --cases 10"] {
            self.shell(&format!("./mineral {trial} -- {program}")).says(0, &[limits]);
        }
    }
}

#[test]
#[ignore = "needs g++"]
fn cpp_passes_however_it_is_built() {
    let desk = Desk::new();
    for (options, limits) in [
        ("-O2 -g -static", "1 s and 128 MB"),
        ("-O0 -s", "1 s and 128 MB"),
        ("-g -fsanitize=address,undefined", "time and memory were not judged"),
        ("-O2 -s -fsanitize=undefined", "20 s and 1152 MB"),
    ] {
        desk.shell(&format!("g++ {options} -o main recursive.cpp")).says(0, &[]);
        desk.assert_passes("./main", limits);
    }
    for options in ["-O2", "-fsanitize=address,undefined"] {
        desk.shell(&format!("g++ {options} -o main containers.cpp")).says(0, &[]);
        desk.judge("./main").says(0, &[]);
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs g++"]
fn every_sanitizer_is_seen_however_it_is_linked() {
    let desk = Desk::new();
    desk.shell("echo 'int main(int n, char**) { return *new int(n) + n; }' > tiny.cpp")
        .says(0, &[]);
    let limits_with = |options: &str| {
        desk.shell(&format!("g++ {options} -o main tiny.cpp")).says(0, &[]);
        desk.judge("./main")
    };
    for (sanitizer, library) in
        [("address", "asan"), ("leak", "lsan"), ("thread", "tsan"), ("undefined", "ubsan")]
    {
        for linking in [String::new(), "-s".into(), format!("-s -static-lib{library}")] {
            limits_with(&format!("-fsanitize={sanitizer} {linking}")).says(1, &["Limits: 20 s"]);
        }
    }
    limits_with("-fsanitize=undefined -s -static").says(1, &["Limits: 20 s"]);
    for options in ["-g", "-g -static", "-s -static"] {
        limits_with(options).says(1, &["Limits: 1 s"]);
    }
}

#[test]
fn mineral_itself_is_not_taken_for_a_build_with_sanitizers() {
    Desk::new().judge("./mineral").says(0, &["Limits: 1 s"]);
}

#[test]
#[ignore = "needs g++"]
fn a_program_that_is_too_slow_fails_however_it_is_built() {
    let desk = Desk::new();
    for options in ["", "-O2"] {
        desk.shell(&format!("g++ {options} -w -o main too-slow.cpp")).says(0, &[]);
        desk.shell("./mineral judge --brief --timeout 0.2 -- ./main")
            .says(1, &["TLE"])
            .remarks(&["with -O2"]);
        desk.judge("./main").says(0, &["Limits: 1 s and 128 MB"]);
    }
}

#[test]
#[ignore = "needs g++"]
fn a_wrong_answer_with_no_cause_gets_its_condition_and_no_guess() {
    let desk = Desk::new();
    desk.shell("g++ -O2 -w -o main skips-first-column.cpp").says(0, &[]);
    let condition = "It fails when the stick comes from the right and the hit is in the first";
    let ran = desk.shell("./mineral stress -- ./main");
    assert!(!ran.says(1, &[condition]).out.contains("-fsanitize"), "{}", ran.out);
}

#[test]
#[ignore = "needs gcc"]
fn a_line_left_in_from_debugging_is_not_taken_for_a_bad_index() {
    let desk = Desk::new();
    desk.shell("gcc -O2 -o main debug-line.c").says(0, &[]);
    let ran = desk.shell("./mineral stress -- ./main");
    assert!(!ran.says(1, &["extra text"]).out.contains("-fsanitize"), "{}", ran.out);
}

#[test]
#[ignore = "needs g++"]
fn an_endless_queue_is_named_before_any_advice_to_optimise() {
    let desk = Desk::new();
    desk.shell("g++ -O2 -w -o main mark-on-pop.cpp").says(0, &[]);
    let ran = desk.shell("./mineral stress --seed 1 --memory 4000 -- ./main");
    let (before, _) = ran.says(1, &["TLE: "]).out.split_once("fill its memory").expect(&ran.out);
    assert!(!before.contains("-O2"), "{}", ran.out);
}

#[test]
#[ignore = "needs node"]
fn a_file_that_node_cannot_open_is_named() {
    let ran = Desk::new().shell("./mineral stress -- node relative-stdin.js");
    ran.says(1, &["could not open the file\n  dev/stdin\n", "readFileSync(0)"]);
    assert!(!ran.out.contains("input.txt"), "{}", ran.out);
}

#[test]
#[ignore = "needs python3"]
fn mistakes_that_need_one_rare_situation_are_caught_and_explained() {
    let desk = Desk::new();
    for mistake in ["stub", "stub-right"] {
        let judge = format!("./mineral judge --brief -- python3 rare-mistakes.py {mistake}");
        desk.shell(&judge).says(1, &[" WA."]);
    }
    desk.shell("./mineral stress --cases 100 -- python3 rare-mistakes.py one-foot")
        .says(1, &["It fails when the leftmost cell in the bottom row of what falls lands on"]);
}

#[test]
#[ignore = "needs python3"]
fn faulty_python_programs_are_told_only_what_is_true() {
    let desk = Desk::new();
    let switched = |switch| {
        desk.shell(&format!(
            "./mineral stress --seed 1 --cases 2000 -- python3 switches.py {switch}"
        ))
    };
    switched("start-untested").says(1, &["Likely cause (lone-floor-cell)"]);
    switched("air-holds").says(1, &["It fails when what falls hangs one row above the floor"]);
    let aliased = "./mineral stress --rules 18500 --seed 135714318 -- python3 aliased-rows.py";
    for ran in [switched("scan-clobbered"), desk.shell(aliased)] {
        let report = &ran.says(1, &["Symptom: "]).out;
        assert!(!report.contains("Likely cause") && !report.contains("upside down"), "{report}");
    }
}

#[test]
#[ignore = "needs java"]
fn endless_recursion_in_java_gets_its_hint() {
    let desk = Desk::new();
    desk.shell("javac Endless.java").says(0, &[]);
    desk.shell("./mineral stress -- java Endless").says(1, &["recursion must be endless"]);
}

#[test]
fn rust_gets_the_sites_limits_however_it_is_built() {
    let desk = Desk::new();
    for options in ["-O -g", ""] {
        desk.shell(&format!("./mineral bundle | rustc {options} -o main -")).says(0, &[]);
        desk.judge("./main").says(0, &["Limits: 1 s"]);
    }
}

#[test]
#[ignore = "needs g++"]
fn a_leak_is_no_fault_unless_the_user_looks_for_leaks() {
    let desk = Desk::new();
    desk.shell("g++ -g -fsanitize=address,undefined -o main recursive.cpp").says(0, &[]);
    for (variable, status) in
        [("A=b", 0), ("ASAN_OPTIONS=abort_on_error=1", 0), ("ASAN_OPTIONS=detect_leaks=1", 1)]
    {
        desk.judge(&format!("env {variable} ./main")).says(status, &[]);
        desk.shell(&format!("{variable} ./mineral judge --brief --tests deep.in -- ./main"))
            .says(status, &[]);
    }
}

#[test]
#[ignore = "needs python3"]
fn python_passes() {
    Desk::new().assert_passes("python3 recursive.py", "5 s and 288 MB");
}

#[test]
#[ignore = "needs java"]
fn java_gets_the_sites_stack() {
    let desk = Desk::new();
    desk.shell("javac Recursive.java && echo 'java Recursive' > run.sh").says(0, &[]);
    desk.assert_passes("java Recursive", "3 s and 272 MB");
    for program in ["env -i PATH=\"$PATH\" java Recursive", "sh -c 'java Recursive'", "sh run.sh"] {
        desk.judge(program).says(0, &[]);
    }
    desk.judge("java -Xmx30m Recursive").says(0, &[]);
    for program in ["java -Xss300k Recursive", "env JDK_JAVA_OPTIONS=-Xss300k java Recursive"] {
        desk.judge(program).says(1, &["1 RE"]);
    }
    let crash = desk.shell("./mineral stress -- sh -c 'java Missing'");
    assert!(!crash.says(1, &["Missing"]).out.contains("Picked up"), "{}", crash.out);
}

#[test]
#[ignore = "needs java"]
fn java_takes_a_stack_or_a_collector_from_each_of_its_variables() {
    let desk = Desk::new();
    desk.shell("javac Recursive.java && echo 'java Recursive' > run.sh").says(0, &[]);
    for variable in ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"] {
        for program in ["java Recursive", "sh run.sh"] {
            let judge = format!("./mineral judge --brief --tests deep.in -- {program}");
            desk.shell(&format!("{variable}=-Xss300k {judge}")).says(1, &["1 RE"]);
            desk.shell(&format!("{variable}='-Xss64m -XX:+UseG1GC' {judge}")).says(0, &[]);
        }
    }
}

#[test]
#[ignore = "needs java"]
fn java_picks_the_serial_collector_where_we_cannot_name_it() {
    let desk = Desk::new();
    let script = "true; java -Xlog:gc:stderr -version";
    desk.shell(&format!("./mineral stress -- sh -c '{script}'")).says(1, &["Using Serial"]);
}

#[test]
#[ignore = "needs java"]
fn garbage_does_not_count_against_java() {
    let desk = Desk::new();
    desk.shell("javac Recursive.java").says(0, &[]);
    desk.shell("./mineral judge --memory 128 --tests deep.in -- java -Xss512m Recursive")
        .says(0, &[]);
}

#[test]
#[ignore = "needs node"]
fn node_gets_the_sites_stack() {
    let desk = Desk::new();
    desk.assert_passes("node recursive.js", "5 s and 256 MB");
    desk.shell("(echo '#!/usr/bin/env node'; cat recursive.js) > main; chmod +x main").says(0, &[]);
    desk.judge("./main").says(0, &["the site's for Node.js"]);
    desk.judge("sh -c 'true; node recursive.js'").says(0, &[]);
    for program in ["node --stack-size=500 main", "sh -c 'node --stack-size=500 main'"] {
        desk.judge(program).says(1, &["1 RE"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs node"]
fn node_starts_in_a_small_address_space() {
    let desk = Desk::new();
    let judge = "./mineral judge --rules 18500 --tests deep.in --";
    for line in [
        format!("ulimit -v 1300000; {judge} node recursive.js"),
        format!("ulimit -v 2000000; {judge} node recursive.js"),
        format!("{judge} sh -c 'ulimit -v 2000000; node recursive.js'"),
    ] {
        desk.shell(&line).says(0, &[]);
    }
}
