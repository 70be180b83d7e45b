use midly::{Format, Header, MetaMessage, MidiMessage, Smf, Timing, TrackEvent, TrackEventKind};
use sproing_core::Command;
use sproing_files::midi::{Reading, read};

pub const END: &[u8] = &[0, 0xFF, 0x2F, 0];
/// Middle C for one beat of 96 ticks.
pub const C: &[u8] = &[0, 0x90, 60, 100, 96, 0x80, 60, 0];
const ONE_SECOND_A_BEAT: &[u8] = &[0, 0xFF, 0x51, 3, 0x0F, 0x42, 0x40];

pub fn file(format: u8, division: [u8; 2], tracks: &[&[&[u8]]]) -> Vec<u8> {
    let mut bytes = [&b"MThd\0\0\0\x06\0"[..], &[format, 0, tracks.len() as u8], &division].concat();
    for events in tracks.iter().map(|parts| parts.concat()) {
        bytes.extend([&b"MTrk"[..], &(events.len() as u32).to_be_bytes(), &events].concat());
    }
    bytes
}

pub fn track(parts: &[&[u8]]) -> Vec<u8> {
    file(0, [0, 96], &[parts])
}

pub fn warnings(reading: &Reading) -> String {
    reading.warnings.iter().map(ToString::to_string).collect()
}

/// The times at which notes start (+) and end (-), in milliseconds.
pub fn outline(reading: &Reading) -> String {
    let words = reading.score.events.iter().filter_map(|(time, command)| match command {
        Command::NoteOn { note, .. } => Some(format!("+{note}@{:.0} ", time * 1000.0)),
        Command::NoteOff { note, .. } => Some(format!("-{note}@{:.0} ", time * 1000.0)),
        _ => None,
    });
    format!("{}end@{:.0}", words.collect::<String>(), reading.score.seconds * 1000.0)
}

#[test]
fn the_formats_ordinary_forms_play_with_no_warning() {
    let one = "+60@0 -60@500 end@500";
    let plain = track(&[C, END]);
    for (bytes, expected) in [
        (plain.clone(), one),
        ([&b"RIFF\x2e\0\0\0RMIDdata\x22\0\0\0"[..], &plain, b"LIST\x04\0\0\0INFO"].concat(), one),
        ([&[0; 128][..], &plain, &[0x1A; 40]].concat(), one),
        ([&plain[..14], b"XFIH\0\0\0\x05MTrk!", &plain[14..]].concat(), one),
        ([&plain[..7], &[8], &plain[8..14], &[0, 0], &plain[14..]].concat(), one),
        (
            track(&[
                &[0, 0xF0, 3, 0x7E, 1, 0xF7, 0, 0xC0, 5, 0, 0x90, 60, 9, 0, 0xFF, 1, 1, b'a', 96, 60, 0],
                END,
            ]),
            one,
        ),
        (file(1, [0, 96], &[&[C, END], &[ONE_SECOND_A_BEAT, END]]), "+60@0 -60@1000 end@1000"),
        (
            file(2, [0, 96], &[&[ONE_SECOND_A_BEAT, C, END], &[C, END]]),
            "+60@0 -60@1000 +60@1000 -60@1500 end@1500",
        ),
        // 25 frames a second of 40 ticks, whatever the tempo.
        (file(0, [0xE7, 40], &[&[ONE_SECOND_A_BEAT, C, END]]), "+60@0 -60@96 end@96"),
        (track(&[&[0, 0xB0, 64, 127], C, &[96, 0xB0, 64, 0], END]), "+60@0 -60@1000 end@1000"),
        (track(&[&[0, 0x90, 60, 9, 96, 60, 9, 0, 60, 0, 96, 60, 0], END]), "+60@0 +60@500 -60@1000 end@1000"),
        (
            track(&[&[0, 0x90, 60, 9, 96, 60, 9, 96, 60, 0, 96, 0xFF, 0x2F, 0]]),
            "+60@0 +60@500 -60@1000 end@1500",
        ),
        (track(&[&[0, 0x90, 60, 9, 96, 0xFF, 0x2F, 0]]), one),
    ] {
        let reading = read(&bytes).unwrap();
        assert_eq!((outline(&reading).as_str(), &reading.warnings[..]), (expected, &[][..]), "{bytes:x?}");
    }
}

#[test]
fn a_slightly_damaged_file_plays_with_a_warning() {
    let (plain, two) = (track(&[C, END]), file(1, [0, 96], &[&[END], &[C, END]]));
    let changed = |bytes: &[u8], at: usize, to: u8| [&bytes[..at], &[to], &bytes[at + 1..]].concat();
    for (bytes, words) in [
        (plain[..plain.len() - 1].to_vec(), "cut off"),
        (track(&[C]), "no end mark"),
        (track(&[&[0, 0xF2, 1, 2, 0, 0xF8], C, END]), "system messages"),
        (track(&[&[0, 0xFF, 0x51, 3, 0, 0, 0], C, END]), "impossible tempo"),
        (changed(&plain, 21, 0), "wrong length"),
        (changed(&two, 21, 9), "wrong length"),
        (changed(&plain, 11, 3), "counts 3 tracks"),
        (changed(&two, 9, 0), "Format 0"),
    ] {
        let reading = read(&bytes).unwrap();
        assert_eq!(outline(&reading), "+60@0 -60@500 end@500", "{words}");
        assert!(warnings(&reading).contains(words), "{:?} for {words}", reading.warnings);
    }
}

#[test]
fn drums_are_left_out_unless_they_are_all_there_is() {
    let drum: &[u8] = &[0, 0x99, 36, 100, 96, 0x89, 36, 0];
    let (mixed, alone) = (read(&track(&[C, drum, END])).unwrap(), read(&track(&[drum, END])).unwrap());
    assert_eq!([outline(&mixed), outline(&alone)], ["+60@0 -60@500 end@1000", "+36@0 -36@500 end@500"]);
    assert!(warnings(&mixed).contains("left out: 1 note"));
    assert!(warnings(&alone).contains("played as pitches"));
}

#[test]
fn an_hour_plays_and_what_cannot_is_refused_with_its_cause() {
    // A note of 7,200 beats of one tick each, or one more.
    let lasting = |low: u8| file(0, [0, 1], &[&[&[0, 0x90, 60, 9, 0xB8, low, 60, 0], END]]);
    assert_eq!(read(&lasting(0x20)).unwrap().score.seconds, 3600.0);
    for (bytes, words) in [
        (lasting(0x21), "the limit is an hour"),
        (Vec::new(), "empty"),
        (b"plain text".to_vec(), "no MThd header"),
        (b"RIFF\x24\0\0\0WAVEfmt ".to_vec(), "it is a WAV sound file, not a MIDI file"),
        (track(&[END])[..10].to_vec(), "header is cut off"),
        (track(&[END])[..14].to_vec(), "tracks are missing"),
        (file(0, [0, 0], &[&[C, END]]), "no ticks"),
        (file(3, [0, 96], &[&[C, END]]), "format 3"),
    ] {
        assert!(read(&bytes).unwrap_err().to_string().contains(words), "{words}");
    }
}

#[test]
fn random_files_from_another_library_keep_their_times_and_survive_damage() {
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (division, mut tempo, mut now) = (rng.u16(24..960), 500_000, 0.0);
        let (mut events, mut expected) = (Vec::new(), Vec::new());
        for _ in 0..rng.usize(1..40) {
            let (delta, note) = (rng.u32(..300), rng.u8(..128));
            now += f64::from(delta) * f64::from(tempo) / 1e6 / f64::from(division);
            let kind = if rng.u8(..4) == 0 {
                tempo = rng.u32(100_000..2_000_000);
                TrackEventKind::Meta(MetaMessage::Tempo(tempo.into()))
            } else {
                expected.push((now, note));
                TrackEventKind::Midi {
                    channel: rng.u8(..2).into(),
                    message: MidiMessage::NoteOn { key: note.into(), vel: 64.into() },
                }
            };
            events.push(TrackEvent { delta: delta.into(), kind });
        }
        let (header, mut bytes) =
            (Header::new(Format::SingleTrack, Timing::Metrical(division.into())), Vec::new());
        Smf { header, tracks: vec![events] }.write_std(&mut bytes).unwrap();
        let score = read(&bytes).unwrap().score;
        assert_eq!(score.notes(), expected.len());
        for ((time, command), (due, key)) in score.events.iter().zip(expected) {
            assert!(
                (time - due).abs() < 1e-9 && matches!(command, Command::NoteOn { note, .. } if *note == key),
                "seed {seed}"
            );
        }

        for _ in 0..30 {
            let at = rng.usize(..bytes.len());
            bytes[at] = rng.u8(..);
            if let Ok(Reading { score, .. }) = read(&bytes[..rng.usize(at..=bytes.len())]) {
                assert!(
                    score.events.is_sorted_by_key(|event| event.0) && score.seconds <= 3600.1,
                    "seed {seed}"
                );
            }
        }
    }
}
