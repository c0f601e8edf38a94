//! Which stack size and garbage collector Java is given. A script stands in for Java, and prints
//! those options to standard error, where the report of its wrong answer shows them.

use crate::{MINERAL, run};
use std::fs;
use std::process::Command;

const STAND_IN: &str =
    "#!/bin/sh\nprintf '%s\\n' $JDK_JAVA_OPTIONS \"$@\" $SHIM_OPTS | grep -e GC -e Xss >&2";

/// The report on `program`, when `mineral` is started with the shell assignments in `variables`.
fn report(variables: &str, program: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("case.in"), "1 1 . 1 1").unwrap();
    for (name, text) in [
        ("java", STAND_IN),
        ("plain.sh", "#!/bin/sh\n# Don't use -Xss1m.\ncd \"$(dirname \"$0\")\"\nexec ./java Main"),
        ("own.sh", "./java -XX:+UseG1GC Main"),
        ("expands.sh", "ALL=\"-ea ${OPTIONS}\"\n./java $ALL Main"),
        ("exports.sh", "export JAVA_TOOL_OPTIONS='-ea -Xss3m'\n./java Main"),
        ("sources.sh", ". ./settings\n./java $OPTIONS Main"),
        ("settings", "OPTIONS=-XX:+UseG1GC"),
        ("options", "-XX:+UseZGC\n-Xss3m\n# -Xss4m"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let line = format!("chmod +x java *.sh; {variables} \"$0\" judge --tests case.in -- {program}");
    let ran = run(Command::new("sh").args(["-c", &line, MINERAL]).current_dir(&folder), "");
    ran.says(1, &["| -Xss"]).out.clone()
}

#[test]
fn java_gets_the_serial_collector_if_no_other_reaches_it() {
    for (variables, program) in [
        ("", "./java -XX:+UseCompressedOops Main"),
        ("", "sh plain.sh"),
        ("", "env GRADLE_OPTS=-XX:+UseG1GC ./java Main"),
        ("", "sh -c 'GRADLE_OPTS=-XX:+UseG1GC ./java Main'"),
        ("GRADLE_OPTS=-XX:+UseG1GC", "./java Main"),
        ("JAVA_OPTS=-XX:+UseG1GC", "./java Main"),
        ("GRADLE_OPTS=-XX:+UseG1GC", "./plain.sh"),
        ("GRADLE_OPTS=-XX:+UseG1GC", "sh expands.sh"),
    ] {
        let report = report(variables, program);
        assert!(report.contains("| -XX:+UseSerialGC"), "{variables} {program}\n{report}");
    }
}

#[test]
fn java_never_gets_two_collectors() {
    for (variables, program) in [
        ("", "./java -XX:+UseParallelGC Main"),
        ("", "./java -XX:+AggressiveHeap Main"),
        ("", "./java @options Main"),
        ("", "./java -XX:VMOptionsFile=options Main"),
        ("", "env _JAVA_OPTIONS=-XX:+UseG1GC ./java Main"),
        ("", "sh own.sh"),
        ("", "sh sources.sh"),
        ("", "sh -c './java $(cat options) Main'"),
        ("", "sh -c './java @$PWD/options Main'"),
        ("", "sh -c './own.sh; ./java Main'"),
        ("OPTIONS=-XX:+UseG1GC", "sh expands.sh"),
        ("NAME=G1", "sh -c './java -XX:+Use${NAME}GC Main'"),
        ("SHIM_OPTS=-XX:+UseG1GC", "./java Main"),
        ("JAVA_TOOL_OPTIONS=-XX:+UseG1GC", "./java Main"),
        ("JDK_JAVA_OPTIONS=@options", "./java Main"),
        ("_JAVA_OPTIONS=-XX:+UseG1GC", "sh plain.sh"),
    ] {
        let report = report(variables, program);
        assert!(!report.contains("UseSerialGC"), "{variables} {program}\n{report}");
    }
}

#[test]
fn a_stack_size_in_javas_own_variables_replaces_the_sites() {
    for (variables, program, size) in [
        ("", "sh plain.sh", "524288k"),
        ("GRADLE_OPTS=-Xss3m", "./java Main", "524288k"),
        ("", "env GRADLE_OPTS=-Xss3m ./java Main", "524288k"),
        ("JAVA_TOOL_OPTIONS=-Xss3m", "./java Main", "3m"),
        ("JAVA_TOOL_OPTIONS=-Xss3m", "./java -Xss5m Main", "5m"),
        ("JAVA_TOOL_OPTIONS=-XX:ThreadStackSize=900", "./java Main", "900k"),
        ("JAVA_TOOL_OPTIONS=-Xss3m _JAVA_OPTIONS=-Xss5m", "sh plain.sh", "5m"),
        ("JDK_JAVA_OPTIONS=@options", "./java Main", "3m"),
        ("", "env JAVA_TOOL_OPTIONS=-Xss3m ./java Main", "3m"),
        ("", "sh exports.sh", "3m"),
    ] {
        let report = report(variables, program);
        // Java obeys the last `-Xss`.
        let last = report.rsplit("| -Xss").next().unwrap();
        assert!(last.starts_with(size), "{variables} {program}\n{report}");
    }
}
