//! `render` with a sound played in, and with other tunings.

mod support;

use std::f64::consts::TAU;

use sproing_test_audio::{Take, cents, decibels};
use support::Shell;

fn left(shell: &Shell) -> Take {
    Take::channel(&shell.wav("out.wav").samples, 0, 2, 48_000.0)
}

/// Half a second of a quiet tone, in stereo at a CD's rate.
fn write_tone(shell: &Shell, hz: f64) {
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: 44_100,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::create(shell.path("in.wav"), spec).unwrap();
    for sample in 0..44_100 {
        writer.write_sample((3000.0 * (TAU * hz * f64::from(sample / 2) / 44_100.0).sin()) as i16).unwrap();
    }
    writer.finalize().unwrap();
}

#[test]
fn a_string_answers_a_sound_at_its_own_pitch_and_rings_on() {
    let shell = Shell::new();
    let [sung, beside] = [220.0, 250.0].map(|hz| {
        write_tone(&shell, hz);
        shell.run("render piano --note A3 --input in.wav --dry -o out.wav");
        left(&shell).between(0.6, 1.0)
    });
    assert!(cents(sung.partials(6.0)[0].hz, 220.0).abs() < 5.0);
    assert!(
        decibels(sung.peak()) > -30.0 && decibels(sung.rms() / beside.rms()) > 20.0,
        "{} {}",
        sung.peak(),
        beside.peak()
    );
}

#[test]
fn concert_pitch_and_scala_files_tune_the_keys() {
    let shell = Shell::new();
    shell.write("fifths.scl", "Fifths\n2\n3/2\n2/1\n");
    shell.write("at300.kbm", "0\n0\n127\n60\n60\n300\n0\n");
    for (arguments, hz) in [
        ("guitar --note A4 --concert-pitch 415", 415.0),
        ("clavichord --note A4 --concert-pitch 415", 415.0),
        ("guitar --note 61 --scl fifths.scl", 392.44),
        ("guitar --note 61 --scl fifths.scl --kbm at300.kbm", 450.0),
    ] {
        shell.run(&format!("render {arguments} --seconds 0.6 -o out.wav"));
        assert!(
            cents(left(&shell).between(0.1, 0.55).partial_near(hz, 0.1).unwrap().hz, hz).abs() < 4.0,
            "{arguments}"
        );
    }
}

#[test]
fn a_bad_sound_or_tuning_is_named_and_nothing_is_written() {
    let shell = Shell::new();
    shell.write("bad", "Two notes\n2\n3/2\n");
    for (option, words) in [
        ("--input bad", "bad: it is not a WAV"),
        ("--scl bad", "bad: it does not have as many notes"),
        ("--input none", "cannot read none"),
    ] {
        let output = shell.command(&format!("render harp {option} -o out.wav")).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && error.contains(words), "{error}");
        assert!(!shell.path("out.wav").exists());
    }
}
