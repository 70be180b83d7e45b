//! Holds the sound of every preset, and of a MIDI file, to that of a released command. `references/v1/` does the same
//! for the presets of release 1, as the files that users stored.
//!
//! A file in `references/` is a summary of one render: a few hundred of its samples, which pin the waveform, and
//! the level of each block, which covers all that lies between them.
//!
//! When a sound is meant to change, or a preset is added, listen to it, and then remake the references by
//! naming the command to take them from. Say why in the commit.
//!
//! ```sh
//! SPROING_REFERENCES_FROM=$PWD/target/release/sproing cargo test -p sproing --test reference_renders
//! ```

mod support;

use std::path::Path;
use std::{env, fs};

use sproing_test_audio::stored_preset;
use support::{PRESETS, Shell, Wav};

/// How far a value may stray, as a share of the largest in its reference: -80 dB. That leaves room for another
/// platform's sines and powers, which may differ in their last digit.
const TOLERANCE: f64 = 1e-4;
const LATER_PRESETS: &str = "steel-guitar cello piano vibraphone";
const EXCERPT_SAMPLES: usize = 200;
/// 50 ms.
const BLOCK_FRAMES: usize = 2400;
/// References are whole numbers, in the steps of a 24-bit WAV.
const FULL_SCALE: f64 = (1 << 23) as f64;

/// A format 1 file of 96 ticks a beat, with a chord, the pedal, a bend, aftertouch, a drum and a change of tempo.
fn song() -> Vec<u8> {
    let tempo: &[&[u8]] = &[
        &[0, 0xFF, 0x51, 3, 0x06, 0x1A, 0x80],   // 0.4 s a beat
        &[120, 0xFF, 0x51, 3, 0x04, 0x93, 0xE0], // 0.3 s a beat
    ];
    let chords: &[&[u8]] = &[
        &[0, 0x90, 48, 100, 0, 55, 70, 0, 64, 40], // three notes, by running status
        &[48, 0xB0, 64, 127],                      // pedal down
        &[24, 0x80, 48, 0, 0, 55, 0, 0, 64, 0],    // keys up
        &[48, 0x90, 55, 90],                       // one of them again, while it rings
        &[48, 0xB0, 64, 0],                        // pedal up
        &[48, 0x90, 55, 0],                        // a release, as a note of no velocity
    ];
    let melody: &[&[u8]] = &[
        &[24, 0x91, 72, 110],
        &[48, 0xE1, 0, 96], // a semitone up
        &[24, 0xD1, 90],    // aftertouch
        &[24, 0x99, 36, 100, 24, 0x89, 36, 0],
        &[24, 0x81, 72, 0],
        &[0, 0x91, 79, 60, 96, 0x81, 79, 0],
    ];
    let mut file = b"MThd\0\0\0\x06\0\x01\0\x03\0\x60".to_vec();
    for events in [tempo, chords, melody] {
        let track = [&events.concat()[..], &[0, 0xFF, 0x2F, 0]].concat();
        file.extend(b"MTrk");
        file.extend((track.len() as u32).to_be_bytes());
        file.extend(track);
    }
    file
}

/// Three named rows: the render's size, an excerpt of its samples, and each channel's level in each block.
fn summarise(wav: &Wav) -> [(&'static str, Vec<i64>); 3] {
    let channels = usize::from(wav.spec.channels);
    let size = vec![channels as i64, (wav.samples.len() / channels) as i64];
    let in_steps = |value: f64| (value * FULL_SCALE).round() as i64;

    // The gaps widen as a square does, so that the brief attack has its share.
    let mut excerpt = Vec::new();
    for number in 0..EXCERPT_SAMPLES {
        let frame = size[1] as usize * number.pow(2) / EXCERPT_SAMPLES.pow(2);
        excerpt.push(in_steps(wav.samples[frame * channels + number % channels].into()));
    }

    let mut levels = Vec::new();
    for block in wav.samples.chunks(BLOCK_FRAMES * channels) {
        for channel in 0..channels {
            let samples = block.iter().skip(channel).step_by(channels);
            let energy: f64 = samples.map(|&sample| f64::from(sample).powi(2)).sum();
            levels.push(in_steps((energy / BLOCK_FRAMES as f64).sqrt()));
        }
    }
    [("size", size), ("samples", excerpt), ("levels", levels)]
}

fn render(shell: &Shell, arguments: &str) -> Wav {
    shell.write("song.mid", song());
    for name in PRESETS.split(' ') {
        shell.write(&format!("{name}.json"), stored_preset(name));
    }
    shell.run(&format!("render {arguments} -o out.wav"));
    shell.wav("out.wav")
}

fn remake(reference: &Path, shell: &Shell, arguments: &str) {
    let mut text = String::new();
    for (row, values) in summarise(&render(shell, arguments)) {
        let values: Vec<String> = values.iter().map(i64::to_string).collect();
        text += &format!("{row} {}\n", values.join(" "));
    }
    fs::write(reference, text).unwrap();
}

/// Renders with these arguments, and describes each row that strays from the reference of this name.
fn differences(name: &str, arguments: &str) -> Vec<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/references/{name}.txt"));
    if let Some(program) = env::var_os("SPROING_REFERENCES_FROM") {
        remake(&path, &Shell { program: program.into(), ..Shell::new() }, arguments);
    }
    let text = fs::read_to_string(&path).unwrap();
    let reference = |row: &str| -> Vec<i64> {
        let line = text.lines().find_map(|line| line.strip_prefix(row)).unwrap();
        line.split_whitespace().map(|word| word.parse().unwrap()).collect()
    };

    let [(_, size), rows @ ..] = summarise(&render(&Shell::new(), arguments));
    if size != reference("size") {
        return vec![format!("{name}: its channels and frames are {size:?}, not {:?}", reference("size"))];
    }
    let mut differences = Vec::new();
    for (row, found) in rows {
        let expected = reference(row);
        assert_eq!(found.len(), expected.len(), "{name}: {row}");
        let largest = expected.iter().map(|value| value.abs()).max().unwrap();
        assert!(largest as f64 > 0.01 * FULL_SCALE, "{name}: the reference is nearly silent");
        let worst = found.iter().zip(&expected).map(|(found, expected)| (found - expected).abs()).max();
        let share = worst.unwrap() as f64 / largest as f64;
        if share > TOLERANCE {
            differences.push(format!("{name}: its {row} stray by {:.0} dB", 20.0 * share.log10()));
        }
    }
    differences
}

/// `patch` is a preset's name or a file's.
fn differences_of_notes(name: &str, patch: &str) -> Vec<String> {
    let mut found = differences(&format!("{name}-struck"), &format!("{patch} --seconds 0.5"));
    found.extend(differences(&format!("{name}-a4"), &format!("{patch} --note A4 --velocity 1 --seconds 1")));
    found
}

#[test]
fn every_preset_sounds_as_released_when_struck_and_on_a_key() {
    let presets = PRESETS.split(' ').chain(LATER_PRESETS.split(' '));
    let found: Vec<String> = presets.flat_map(|preset| differences_of_notes(preset, preset)).collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn every_stored_preset_sounds_as_released_when_struck_and_on_a_key() {
    let compare = |preset| differences_of_notes(&format!("v1/{preset}"), &format!("{preset}.json"));
    let found: Vec<String> = PRESETS.split(' ').flat_map(compare).collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_midi_file_sounds_as_released_on_mallets_a_bow_and_strings() {
    let mut found = Vec::new();
    for preset in ["harp", "violin", "clavichord"] {
        found.extend(differences(&format!("v1/{preset}-song"), &format!("{preset}.json --midi song.mid")));
    }
    found.extend(differences("piano-song", "piano --midi song.mid --seconds 2"));
    assert!(found.is_empty(), "{found:#?}");
}
