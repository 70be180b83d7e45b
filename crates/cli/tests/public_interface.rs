//! Uses each subcommand and option, and the last line of `render`.
//!
//! These are stable, so this file only grows. If a change breaks it, the change breaks users' scripts too.

mod support;

use std::fs::{self, File};

use serde_json::{Value, json};
use support::{PRESETS, Shell, Wav};

/// It rings at 220 Hz, and falls by 60 dB in 2 s.
const ONE_MASS: &str = r#"{
  "version": 1,
  "name": "One mass",
  "masses": [
    { "id": "wall", "position": [0, 0, 0], "fixed": true },
    { "id": "ball", "position": [1, 0, 0], "mass": 0.001 }
  ],
  "springs": [{ "from": "wall", "to": "ball", "stiffness": 1910.7554 }],
  "damping": 3.4539,
  "exciters": [{ "kind": "mallet", "mass": "ball", "direction": [1, 0, 0] }],
  "mics": [{ "mass": "ball", "position": [2, 0, 0] }]
}"#;
/// Middle C and then E, for half a second each.
const SONG: &[u8] = b"MThd\0\0\0\x06\0\0\0\x01\0\x30MTrk\0\0\0\x11\
    \0\x90\x3c\x64\x30\x3c\0\0\x40\x64\x30\x40\0\0\xff\x2f\0";
const PYRAMID: &str = "v 0 0 0\nv 9 0 0\nv 0 9 0\nv 0 0 9\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

fn shell() -> Shell {
    let shell = Shell::new();
    shell.write("one.json", ONE_MASS);
    shell.write("song.mid", SONG);
    shell.write("pyramid.obj", PYRAMID);
    shell
}

fn run_with_input(shell: &Shell, line: &str, file: &str) -> String {
    let output = shell.command(line).stdin(File::open(shell.path(file)).unwrap()).output().unwrap();
    assert!(output.status.success(), "{line}");
    String::from_utf8(output.stdout).unwrap()
}

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// Renders the one mass, and returns the last line printed and the file.
fn render(options: &str) -> (String, Wav) {
    let shell = shell();
    let printed = shell.run(&format!("render one.json {options}"));
    (printed.lines().last().unwrap().to_owned(), shell.wav("out.wav"))
}

/// Counts the left channel's upward zero crossings in the first second, which gives hertz to within one or two.
fn swings(wav: &Wav) -> usize {
    let left: Vec<f32> = wav.samples.iter().copied().step_by(2).take(wav.spec.sample_rate as usize).collect();
    left.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count()
}

#[test]
fn help_and_version_are_printed() {
    let shell = shell();
    for flag in ["--version", "-V"] {
        assert_eq!(shell.run(flag), format!("sproing {}\n", env!("CARGO_PKG_VERSION")));
    }
    for subcommand in ["presets", "check", "render", "modes", "solid"] {
        assert!(shell.run("--help").contains(&format!("\n  {subcommand} ")));
        for line in [format!("{subcommand} --help"), format!("{subcommand} -h"), format!("help {subcommand}")]
        {
            assert!(shell.run(&line).contains(&format!("Usage: sproing {subcommand}")), "{line}");
        }
    }
}

#[test]
fn presets_lists_names_and_prints_patches() {
    let shell = shell();
    let listed = shell.run("presets");
    for name in PRESETS.split(' ') {
        assert!(listed.lines().any(|line| line == name), "{name}");
        let patch = parse(&shell.run(&format!("presets {name}")));
        assert_eq!(patch["name"].as_str().unwrap().to_lowercase(), name);
    }
}

#[test]
fn check_takes_a_file_a_preset_or_standard_input() {
    let shell = shell();
    let report = shell.run("check one.json");
    for fact in ["One mass", "2 masses (1 fixed), 1 spring", "220.00 Hz", "21 to 108"] {
        assert!(report.contains(fact), "{report}");
    }
    assert_eq!(run_with_input(&shell, "check -", "one.json"), report);
    assert!(shell.run("check harp").contains("261.63 Hz"));
}

#[test]
fn an_error_goes_to_standard_error_with_a_status_that_is_not_zero() {
    let output = shell().command("check kazoo").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stdout.is_empty() && output.stderr.starts_with(b"error: "));
}

#[test]
fn render_strikes_once_for_four_seconds_unless_told_otherwise() {
    let (last_line, wav) = render("-o out.wav");
    assert_eq!(last_line, "1 note, 4.00 s");
    assert_eq!((wav.spec.channels, wav.spec.sample_rate, wav.spec.bits_per_sample), (2, 48_000, 24));
    assert_eq!(wav.samples.len(), 2 * 4 * 48_000);
    assert!(swings(&wav).abs_diff(220) <= 2);

    let (last_line, wav) = render("--output out.wav --seconds 1.5 --rate 8000 --bits 16");
    assert_eq!(last_line, "1 note, 1.50 s");
    assert_eq!((wav.spec.sample_rate, wav.spec.bits_per_sample, wav.samples.len()), (8000, 16, 2 * 12_000));
    assert!(swings(&wav).abs_diff(220) <= 2);

    assert_eq!(run_with_input(&shell(), "render - -o out.wav --seconds 1", "one.json"), "1 note, 1.00 s\n");
}

#[test]
fn render_takes_a_note_by_number_or_name() {
    for (note, hz) in [("69", 440), ("A4", 440), ("F#3", 185), ("Bb2", 117)] {
        let (_, wav) = render(&format!("-o out.wav --seconds 1 --note {note}"));
        assert!(swings(&wav).abs_diff(hz) <= 2, "{note}: {}", swings(&wav));
    }
}

#[test]
fn render_takes_a_velocity_as_a_share_or_as_midi_counts_it() {
    let samples = |option: &str| render(&format!("-o out.wav --seconds 0.1{option}")).1.samples;
    let peak = |option: &str| samples(option).into_iter().fold(0.0, f32::max);
    assert!(samples("") == samples(" --velocity 0.8"));
    assert!(samples(" --velocity 1") == samples(" --velocity 127"));
    assert!(peak(" --velocity 0.25") < 0.5 * peak(" --velocity 1"));
}

#[test]
fn render_counts_the_notes_and_seconds_of_a_midi_file() {
    let (last_line, wav) = render("-o out.wav --midi song.mid");
    assert_eq!(last_line, "2 notes, 1.00 s");
    assert!(wav.samples.len() > 2 * 48_000, "the last note rings on");
    let (last_line, wav) = render("-o out.wav --midi song.mid --seconds 0.25");
    assert_eq!((last_line.as_str(), wav.samples.len()), ("1 note, 0.25 s", 2 * 12_000));
}

#[test]
fn modes_prints_a_table_or_json() {
    let shell = shell();
    let table = shell.run("modes one.json");
    let row: Vec<&str> = table.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(row, ["1", "220.000", "1.000", "2.000"]);
    assert_eq!(run_with_input(&shell, "modes -", "one.json"), table);

    shell.write("pipe.json", sproing_test_audio::stored_preset("pipe"));
    let modes = parse(&shell.run("modes pipe.json --json --count 3"));
    let hertz: Vec<f64> = modes.as_array().unwrap().iter().map(|mode| mode["hz"].as_f64().unwrap()).collect();
    assert_eq!(hertz.iter().map(|hz| (hz / 261.63).round()).collect::<Vec<_>>(), [1.0, 3.0, 5.0]);
    assert!((modes[0]["t60"].as_f64().unwrap() - 3.0).abs() < 1e-3);
}

#[test]
fn solid_takes_a_shape_a_material_a_size_and_a_resolution() {
    let shell = shell();
    for shape in ["bar", "plate", "cube", "bowl", "bell", "pyramid.obj"] {
        let printed = shell.run(&format!("solid {shape} -o out.json --resolution 3"));
        assert!(printed.ends_with("of bronze, 261.63 Hz\n"), "{printed}");
    }

    for (material, density) in
        [("bronze", 8600.0), ("steel", 7850.0), ("glass", 2500.0), ("wood", 600.0), ("plastic", 1100.0)]
    {
        let line = format!("solid cube --output out.json --material {material} --size 2 --resolution 2");
        assert!(shell.run(&line).starts_with("40 tetrahedra, 27 masses"));
        let patch = parse(&fs::read_to_string(shell.path("out.json")).unwrap());
        let masses = patch["masses"].as_array().unwrap();
        let kilograms: f64 = masses.iter().map(|mass| mass["mass"].as_f64().unwrap()).sum();
        assert!((kilograms / (8.0 * density) - 1.0).abs() < 0.01, "{material}: {kilograms}");
    }

    let piped = parse(&run_with_input(&shell, "solid - -o -", "pyramid.obj"));
    assert_eq!((&piped["version"], &piped["name"]), (&json!(1), &json!("Solid")));
}
