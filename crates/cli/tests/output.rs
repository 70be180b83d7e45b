//! What becomes of whatever already lies at the output's path.
#![cfg(unix)]

mod support;

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use support::Shell;

const WRITERS: [&str; 2] = ["render harp --seconds 0.1 -o out", "solid bar -o out"];

fn error_of(mut command: Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

fn files_in(shell: &Shell) -> usize {
    fs::read_dir(&shell.folder).unwrap().count()
}

fn shell_with_old_file(mode: u32) -> Shell {
    let shell = Shell::new();
    shell.write("out", "old");
    fs::set_permissions(shell.path("out"), Permissions::from_mode(mode)).unwrap();
    shell
}

#[test]
fn a_read_only_file_is_left_alone() {
    for line in WRITERS {
        let shell = shell_with_old_file(0o444);
        assert_eq!(error_of(shell.command(line)), "error: cannot write out: it is read-only\n");
        assert_eq!((fs::read(shell.path("out")).unwrap(), files_in(&shell)), (b"old".into(), 1));
    }
}

#[test]
fn a_replaced_file_keeps_its_mode() {
    for (line, mode) in WRITERS.into_iter().zip([0o600, 0o660]) {
        let shell = shell_with_old_file(mode);
        shell.run(line);
        let new = fs::metadata(shell.path("out")).unwrap();
        assert!(new.len() > 1000);
        assert_eq!(new.permissions().mode() & 0o777, mode);
    }
}

#[test]
fn a_link_stays_a_link_even_if_its_target_is_still_to_be_made() {
    let shell = Shell::new();
    symlink("target", shell.path("out")).unwrap();
    shell.run(WRITERS[0]);
    assert!(shell.path("out").is_symlink());
    assert_eq!(shell.wav("target").samples.len(), 2 * 4800);
}

#[test]
fn a_named_pipe_that_nothing_reads_is_refused() {
    for line in WRITERS {
        let shell = Shell::new();
        assert!(Command::new("mkfifo").arg(shell.path("out")).status().unwrap().success());
        assert!(error_of(shell.command(line)).contains("not a pipe"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_command_that_cannot_print_its_report_changes_no_file() {
    for line in WRITERS {
        let shell = shell_with_old_file(0o644);
        let mut command = shell.command(line);
        command.stdout(fs::File::options().write(true).open("/dev/full").unwrap());
        assert!(error_of(command).contains("cannot write to standard output: No space left"));
        assert_eq!((fs::read(shell.path("out")).unwrap(), files_in(&shell)), (b"old".into(), 1));
    }
}
