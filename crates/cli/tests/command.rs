//! The command as a user runs it.

mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use sproing_test_audio::{Take, cents, decibels, stored_preset};
use support::{Shell, Wav};

const ONE_MASS: &str = include_str!("../../core/tests/engine/one-mass.json");
/// Middle C for half a second, and a second of silence.
const SONG: &[u8] = b"MThd\0\0\0\x06\0\0\0\x01\0\x30MTrk\0\0\0\x0c\0\x90\x3c\x64\x30\x80\x3c\0\x60\xff\x2f\0";

fn shell() -> Shell {
    let shell = Shell::new();
    shell.write("one.json", ONE_MASS);
    shell.write("song.mid", SONG);
    shell
}

impl Shell {
    /// Runs a line that must be refused, and returns its standard error. A panic is no refusal.
    #[track_caller]
    fn refusal(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line}: {}", output.status);
        String::from_utf8(output.stderr).unwrap()
    }

    fn heard(&self, channel: usize) -> Take {
        let Wav { spec, samples } = self.wav("out.wav");
        Take::channel(&samples, channel, spec.channels.into(), spec.sample_rate.into())
    }

    fn files(&self) -> usize {
        fs::read_dir(&self.folder).unwrap().count()
    }
}

#[test]
fn a_strike_has_the_patchs_own_pitch_and_decay() {
    let shell = shell();
    assert_eq!(shell.run("render one.json -o out.wav"), "1 note, 4.00 s\n");
    let heard = shell.heard(0).between(0.1, 1.1);
    assert!(cents(heard.pitch_hz(), 220.0).abs() < 0.1 && (heard.decay_seconds() - 2.0).abs() < 0.02);
    assert_eq!((shell.heard(0).samples.len(), shell.heard(1).peak()), (192_000, 0.0));
    assert!(shell.run("check one.json").contains("220.00 Hz"));
}

#[test]
fn a_note_is_held_throughout_at_any_rate_and_velocity() {
    let shell = shell();
    shell.write("violin.json", stored_preset("violin"));
    shell.run("render violin.json --note A4 --seconds 3 --rate 44100 --bits 16 --velocity 127 -o out.wav");
    let loud = shell.heard(0).between(2.5, 2.9);
    assert!(loud.rate == 44_100.0 && cents(loud.pitch_hz(), 440.0).abs() < 3.0 && loud.rms() > 0.1);
    shell.run("render violin.json --note 69 --seconds 3 --velocity 0.5 -o out.wav");
    assert!((decibels(shell.heard(0).between(2.5, 2.9).rms() / loud.rms()) + 6.02).abs() < 0.3);
}

#[test]
fn a_midi_file_plays_and_seconds_cuts_it() {
    let shell = shell();
    shell.write("harp.json", stored_preset("harp"));
    assert_eq!(shell.run("render harp.json --midi song.mid -o out.wav"), "1 note, 1.50 s\n");
    assert!(cents(shell.heard(0).between(0.1, 0.5).pitch_hz(), 261.6256).abs() < 1.0);
    shell.run("render harp --midi song.mid --seconds 0.25 -o out.wav");
    assert_eq!(shell.heard(0).samples.len(), 12_000);
}

#[test]
fn a_dry_render_leaves_the_room_out() {
    let shell = shell();
    let in_a_room = ONE_MASS.replace("\"damping\"", "\"room\": { \"amount\": 0.5 }, \"damping\"");
    shell.write("room.json", in_a_room);
    let [plain, wet, dry] = ["one.json", "room.json", "room.json --dry"].map(|arguments| {
        shell.run(&format!("render {arguments} --seconds 0.5 -o out.wav"));
        [shell.heard(0), shell.heard(1)]
    });
    assert!(dry == plain && plain[1].peak() == 0.0 && wet[1].peak() > 0.005);
}

#[test]
fn a_bodys_modes_are_listed_and_a_bow_that_goes_flat_is_named() {
    let shell = shell();
    let table = shell.run("modes guitar --body --count 1");
    let hz: f64 = table.lines().last().unwrap().split_whitespace().nth(1).unwrap().parse().unwrap();
    assert!((hz - 100.0).abs() < 2.0, "{table}");

    let mallet = r#""mallet", "mass": "ball", "direction": [1, 0, 0], "hardness": 0.5"#;
    let bow = r#""bow", "mass": "ball", "direction": [1, 0, 0], "pressure": 0.9"#;
    shell.write("bowed.json", ONE_MASS.replace(mallet, bow));
    let said = String::from_utf8(shell.command("check bowed.json").output().unwrap().stderr).unwrap();
    assert!(said.contains("cents flat. Lower its pressure."), "{said}");
}

#[test]
fn a_microphone_on_the_eighth_channel_gives_eight() {
    let shell = shell();
    shell.write("one.json", ONE_MASS.replace("\"channel\": 0", "\"channel\": 7"));
    shell.run("render one.json --seconds 0.2 -o out.wav");
    assert_eq!(
        (0..8).map(|channel| shell.heard(channel).peak() > 0.0).collect::<Vec<_>>(),
        [[false; 7].as_slice(), &[true]].concat()
    );
}

#[test]
fn each_listed_preset_prints_as_a_file_that_sounds_the_same() {
    let shell = shell();
    let names = shell.run("presets");
    assert!(names.lines().count() >= 12);
    for name in names.lines() {
        shell.write("saved.json", shell.run(&format!("presets {name}")));
        let [preset, saved] = [name, "saved.json"].map(|patch| {
            shell.run(&format!("render {patch} --seconds 0.2 -o out.wav"));
            shell.heard(0)
        });
        assert!(preset.peak() > 0.05 && preset == saved, "{name}");
    }
}

#[test]
fn an_error_names_its_cause_and_leaves_the_files_as_they_were() {
    let shell = shell();
    shell.write("out.wav", "precious");
    shell.write("typo.json", ONE_MASS.replace("damping", "\\u001b[2Jdampng"));
    shell.write("deaf.json", ONE_MASS.replace("[2, 0, 0]", "[1, 1, 0]"));
    for (line, words) in [
        ("render hrap -o out.wav", "no file or preset called \"hrap\"; the presets are harp"),
        ("render typo.json -o out.wav", "typo.json: line 9"),
        ("check typo.json", "\\u{1b}[2Jdampng"),
        ("render deaf.json -o out.wav", "at right angles"),
        ("render harp --midi one.json -o out.wav", "not a MIDI file"),
        ("render harp --midi gone.mid -o out.wav", "cannot read gone.mid"),
        ("render harp -o gone/out.wav", "cannot write gone/out.wav"),
        ("render one.json -o one.json", "would overwrite one.json"),
        ("render harp --seconds 3601 -o out.wav", "up to 3600"),
        ("render harp --seconds 3600 --rate 384000 -o out.wav", "holds 4 GB"),
        ("render harp --note 128 -o out.wav", "from 0 to 127"),
        ("render harp --velocity nan -o out.wav", "from 0 to 1"),
        ("render harp -o -", "not a pipe"),
        ("presets hrap", "no preset is called"),
    ] {
        let message = shell.refusal(line);
        assert!(message.contains(words), "{line}: {message}");
        assert!(shell.files() == 5 && fs::read(shell.path("out.wav")).unwrap() == b"precious", "{line}");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_render_leaves_no_file() {
    let shell = shell();
    let mut render = shell.command("render violin --note 108 --seconds 3600 -o out.wav").spawn().unwrap();
    while shell.files() == 2 && render.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    Command::new("sh").arg("-c").arg(format!("kill -INT {}", render.id())).status().unwrap();
    assert!(!render.wait().unwrap().success() && shell.files() == 2);
}

/// Public test files are not part of the project. `SPROING_TEST_FILES` names a folder whose README has a table
/// of them, whose last column has either the notes and seconds of each, or the cause for which it is refused.
#[test]
#[ignore = "needs SPROING_TEST_FILES"]
fn public_midi_files_give_their_listed_results() {
    let (shell, folder) = (shell(), std::env::var("SPROING_TEST_FILES").unwrap());
    let table = fs::read_to_string(Path::new(&folder).join("README.md")).unwrap();
    let rows: Vec<Vec<&str>> = table
        .lines()
        .filter(|row| row.contains(".mid |"))
        .map(|row| row.split('|').map(str::trim).collect())
        .collect();
    assert!(!rows.is_empty());
    for row in rows {
        fs::copy(Path::new(&folder).join("midi").join(row[1]), shell.path("song.mid")).unwrap();
        let (file, listed) = (row[1], row[5]);
        let line = "render marimba --midi song.mid --rate 8000 -o out.wav";
        if numbers(listed).is_empty() {
            let message = shell.refusal(line);
            assert!(
                message.starts_with("error: song.mid: ") && message.contains(listed),
                "{file}: {message}"
            );
        } else {
            assert_eq!(numbers(&shell.run(line)), numbers(listed), "{file}");
        }
    }
}

fn numbers(text: &str) -> Vec<f64> {
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

#[test]
fn modes_are_listed_as_a_table_or_as_json_with_no_need_of_a_microphone() {
    let shell = shell();
    let deaf = ONE_MASS[..ONE_MASS.find("\"exciters\"").unwrap()].to_owned() + "}";
    shell.write("deaf.json", &deaf);
    shell.write("endless.json", deaf.replace("3.4539", "0"));
    let json = |line| serde_json::from_str::<Vec<serde_json::Value>>(&shell.run(line)).unwrap();
    let [mode] = &json("modes deaf.json --json")[..] else { panic!("one mode") };
    assert!(
        (mode["hz"].as_f64().unwrap() - 220.0).abs() < 1e-4
            && (mode["t60"].as_f64().unwrap() - 2.0).abs() < 1e-4
    );
    assert!(json("modes endless.json --json")[0]["t60"].is_null());
    assert_eq!(json("modes pipe --json --count 4").len(), 4);
    assert!(shell.run("modes deaf.json").contains("220.000"));
}

#[test]
fn a_model_becomes_a_patch_that_rings_at_middle_c_or_at_its_size() {
    let shell = shell();
    shell.write("pyramid.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nv 0 0 9\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    assert!(shell.run("solid pyramid.obj -o pyramid.json").ends_with("of bronze, 261.63 Hz\n"));
    assert!(shell.run("check pyramid.json").contains("261.63 Hz"));
    let pitch = |size: &str| -> f64 {
        let said = shell.run(&format!("solid bar -o bar.json --material Steel --size {size}"));
        said.rsplit(' ').nth(1).unwrap().parse().unwrap()
    };
    assert!(cents(pitch("1"), 2.0 * pitch("2")).abs() < 0.1);

    shell.write("broken.obj", "v 0 0 0\nv 1 x 0\n");
    for (line, cause) in [
        ("solid broken.obj -o out.json", "broken.obj: bad number on line 2"),
        ("solid bell -o out.json --size 0", "between 0.01 and 100 metres"),
        ("solid cube -o out.json --resolution 20", "40000 tetrahedra; the limit is 5000"),
        ("solid pyramid.obj -o pyramid.obj", "would overwrite"),
    ] {
        assert!(shell.refusal(line).contains(cause), "{line}");
        assert!(!shell.path("out.json").exists());
    }
}

#[test]
#[ignore = "needs SPROING_TEST_FILES"]
fn the_clavichord_plays_bach_in_tune() {
    let (shell, folder) = (shell(), PathBuf::from(std::env::var_os("SPROING_TEST_FILES").unwrap()));
    fs::copy(folder.join("midi/piano-midi-de/bach_846.mid"), shell.path("bach.mid")).unwrap();
    shell.run("render clavichord --midi bach.mid --seconds 3 -o bach.wav");
    let samples = hound::WavReader::open(shell.path("bach.wav")).unwrap().into_samples::<i32>();
    let samples: Vec<f32> = samples.map(|sample| sample.unwrap() as f32).collect();
    let heard = Take::channel(&samples, 0, 2, 48_000.0).between(0.65, 1.0).partials(30.0);
    // The prelude opens with C, E, G and C, which by then are all down.
    for hz in [60, 64, 67, 72].map(sproing_test_audio::note_hz) {
        assert!(heard.iter().any(|partial| cents(partial.hz, hz).abs() < 3.0), "{hz} Hz");
    }
}
