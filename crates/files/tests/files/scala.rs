//! Scala's scales and keyboard maps, as people really save them.

use sproing_core::Tuning;
use sproing_files::scala::{read_keyboard, read_scale};

const JUST: &str = "! just.scl\n!\nJust pentatonic\n 5\n!\n 9/8\n 5/4 E\n 701.955\n 5/3\n 2\n";
/// Five degrees on the white keys C, D, E, G and A, with A4 at 432 Hz.
const WHITE_KEYS: &str = "! map\n12\n0\n127\n60\n69\n432.0\n5\n0\nx\n1\nx\n2\nx\nx\n3\nx\n4\nx\nx\n";

fn assert_hz(tuning: &Tuning, key: u8, hz: f64) {
    assert!((tuning.key_hz(key).unwrap() / hz - 1.0).abs() < 1e-6, "key {key}: {:?}", tuning.key_hz(key));
}

#[test]
fn a_scale_counts_from_middle_c_and_a_map_lays_it_out() {
    let mut tuning = Tuning::default();
    read_scale(JUST.as_bytes(), &mut tuning).unwrap();
    for (key, ratio) in [(60, 1.0), (62, 1.25), (63, 1.5), (65, 2.0), (59, 5.0 / 6.0)] {
        assert_hz(&tuning, key, 261.625_565 * ratio);
    }
    read_keyboard(WHITE_KEYS.as_bytes(), &mut tuning).unwrap();
    for (key, hz) in [(69, 432.0), (60, 259.2), (67, 388.8), (52, 162.0), (81, 864.0)] {
        assert_hz(&tuning, key, hz);
    }
    assert_eq!(tuning.key_hz(61), None);
}

#[test]
fn a_scale_reads_alike_however_it_was_saved() {
    let scale_of = |bytes: &[u8]| {
        let mut tuning = Tuning::default();
        read_scale(bytes, &mut tuning).map(|()| tuning.scale)
    };
    let utf16: Vec<u8> = format!("\u{feff}{JUST}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = JUST.bytes().map(|byte| if byte == b'J' { 0xe9 } else { byte }).collect();
    let texts = [
        JUST.replace('\n', "\r\n") + "\x1a",
        JUST.replace('\n', "\r"),
        format!("\u{feff}{JUST}\n\n"),
        JUST.replace("Just pentatonic", ""),
        JUST.replace("9/8", "\t9/8!tone").trim_end().into(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        assert_eq!(scale_of(&bytes), scale_of(JUST.as_bytes()), "{:?}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_bad_file_names_the_cause_and_changes_nothing() {
    let mut tuning = Tuning::default();
    for (text, words) in [
        (String::new(), "it ends before"),
        (JUST.replace("5/3", "5/three"), "line 9 should be a ratio"),
        (JUST.replace(" 5\n", " 6\n"), "as many notes"),
        (JUST.replace("9/8", "9/0"), "note 1 is not a ratio above zero"),
        (JUST.replace("5/3", "0"), "note 4 is not a ratio above zero"),
        ("Nothing\n0\n".into(), "from 1 to 1200 notes"),
        ("!".repeat(2 << 20), "limit of 1 MB"),
    ] {
        let error = read_scale(text.as_bytes(), &mut tuning).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    for (text, words) in [
        (WHITE_KEYS.replace("432.0", "-1"), "reference frequency"),
        (WHITE_KEYS.replace("69", "70"), "plays no note"),
        (WHITE_KEYS.replace("127", "top"), "line 4"),
        ("12\n0\n".into(), "it ends before"),
    ] {
        let error = read_keyboard(text.as_bytes(), &mut tuning).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert_eq!(tuning, Tuning::default());
}
