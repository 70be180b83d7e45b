use sproing_core::{Patch, presets};
use sproing_files::patch::PatchFileError;
use sproing_files::{MAX_BYTES, patch};

pub const ONE_MASS: &str = r#"{
  "version": 1,
  "name": "One // mass, é ]",
  "masses": [
    { "id": "wall", "position": [0, 0, 0], "fixed": true },
    { "id": "ball", "position": [1, 0, 0], "mass": 0.001 }
  ],
  "springs": [{ "from": "wall", "to": "ball", "stiffness": 1910.7554, "rest_length": 1 }],
  "damping": 3.4539,
  "exciters": [{ "kind": "mallet", "mass": "ball", "direction": [1, 0, 0], "hardness": 0.5, "noise": 0 }],
  "mics": [{ "mass": "ball", "position": [2, 0, 0], "channel": 0 }]
}
"#;

fn read(bytes: impl AsRef<[u8]>) -> Result<Patch, PatchFileError> {
    patch::read(bytes.as_ref()).map(|file| file.patch)
}

#[test]
fn what_is_written_reads_back_exactly() {
    let mut odd = read(ONE_MASS).unwrap();
    (odd.name, odd.gravity) = ("\"},{ <b>\\ \n,\"".into(), Some([0.1 + 0.2, -9.81, 1e-300]));
    for patch in presets::all().into_iter().chain([odd, Patch::new("")]) {
        assert_eq!(read(patch::write(&patch)).unwrap(), patch);
    }
}

#[test]
fn each_part_is_written_on_a_line_of_its_own() {
    let line = r#"    { "id": "ball", "position": [1.0, 0.0, 0.0], "mass": 0.001 }"#;
    assert!(patch::write(&read(ONE_MASS).unwrap()).lines().any(|written| written == line));
}

#[test]
fn it_reads_the_same_as_editors_save_it() {
    let marked = format!("\u{feff}{ONE_MASS}");
    let forms: [Vec<u8>; 8] = [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ONE_MASS.replace('\n', "\r\n").into(),
        ONE_MASS.replace(",\n", ", // a \"remark\"\n").replace('\n', "\r").into(),
        format!("/* é\n */ {ONE_MASS} // end").into(),
        ONE_MASS.replace("0.001 }", "0.001, },").replace("]\n}", "], /* last */\n}").into(),
        ONE_MASS.replace("  ", "\t").into(),
    ];
    for (index, form) in forms.iter().enumerate() {
        assert_eq!(read(form), read(ONE_MASS), "form {index}");
    }
    assert_eq!(read(ONE_MASS).unwrap().name, "One // mass, é ]");
    assert!(read(ONE_MASS.replacen('{', "{ \"$schema\": \"patch.schema.json\",", 1)).is_ok());
}

#[test]
fn each_fault_is_named_with_its_line() {
    for (right, wrong, line, words) in [
        ("\"stiffness\"", "\"stifness\"", 8, "springs[0].stifness: unknown field `stifness`"),
        ("\"hardness\"", "\"hardnes\"", 10, "unknown field `hardnes`"),
        ("\"mallet\"", "\"spoon\"", 10, "unknown kind `spoon`"),
        ("\"to\": \"ball\"", "\"to\": \"bal\"", 8, "no mass has the id \"bal\""),
        ("\"id\": \"ball\"", "\"id\": \"wall\"", 6, "the id \"wall\" is taken"),
        ("0.001", "-0.001", 6, "masses[1]: mass must be between"),
        ("3.4539", "-1", 9, "damping must be between"),
        ("0.001", "NaN", 6, "masses[1].mass: a number must be finite"),
        ("0.001", "-Infinity", 6, "must be finite"),
        ("0.001", "1e999", 6, "too large to be finite"),
        ("0.001", "\"0.001\"", 6, "expected a number"),
        ("1910.7554", "1e12", 8, "from \"wall\" to \"ball\" is too stiff"),
        ("\"damping\"", "“damping”", 9, "straight double quotes"),
        ("\"damping\": 3.4539", "\"damping\": 1, \"damping\": 2", 9, "duplicate field `damping`"),
        (
            "\"version\": 1",
            "\"colour\": 1, \"version\": 2",
            2,
            "the patch has version 2; this release reads 1",
        ),
        ("\"damping\"", "damping", 9, "expected a field's name in double quotes"),
        ("3.4539", "\u{a0}3.4539", 9, "there is a no-break space"),
        ("\"channel\": 0", "\"channel\": -1", 11, "expected a whole number from 0 to 7"),
        ("[2, 0, 0]", "[2, 0]", 11, "mics[0].position: invalid length 2"),
        ("]\n}\n", "]", 11, "stops before the patch is complete"),
    ] {
        let message = read(format!("/*\n*/{}", ONE_MASS.replace(right, wrong))).unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("line {}", line + 1)) && message.contains(words),
            "{wrong}: {message}"
        );
    }
}

#[test]
fn what_is_no_patch_is_called_what_it_is() {
    let latin: Vec<u8> = ONE_MASS.chars().map(|letter| letter as u8).collect();
    let unmarked: Vec<u8> = "{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, words) in [
        (&b" \n"[..], "empty"),
        (b"hello", "not a patch"),
        (b"MThd\0\0\0\x06", "a MIDI file"),
        (&unmarked, "line 1: this is not UTF-8"),
        (&latin, "line 3: this is not UTF-8"),
        (&vec![b' '; MAX_BYTES + 1], "limit of 16 MB"),
    ] {
        assert!(read(bytes).unwrap_err().to_string().contains(words), "{words}");
    }
}

#[test]
fn damage_never_panics_and_whatever_opens_can_be_saved() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..4000 {
        let mut bytes = ONE_MASS.as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..bytes.len());
            match rng.u8(..4) {
                0 => bytes.truncate(at + 1),
                1 => bytes[at] = rng.u8(..),
                _ => bytes.insert(at, *rng.choice(b"/*#,\"\\{}[]\n-e9").unwrap()),
            }
        }
        match read(&bytes) {
            Ok(patch) => assert_eq!(read(patch::write(&patch)), Ok(patch)),
            Err(error) => assert!(error.to_string().len() > 8),
        }
    }
}

#[test]
fn a_whole_number_may_have_a_point() {
    assert_eq!(read(crate::case("version-1.0.json")).unwrap().version, 1);
    let pointed =
        ONE_MASS.replace(r#""channel": 0"#, r#""channel": 0.0"#).replace(r#"n": 1,"#, r#"n": 1e0,"#);
    assert_eq!(read(pointed), read(ONE_MASS));
}

#[test]
fn an_error_quotes_little_and_nothing_that_reorders_the_line() {
    let long = format!("\u{202e}{}", "x".repeat(1 << 20));
    for (from, to) in [
        (r#""damping""#, format!(r#""{long}""#)),
        (r#""hardness""#, format!(r#""{long}""#)),
        (r#""mallet""#, format!(r#""{long}""#)),
        ("3.4539", format!(r#""{long}""#)),
        (r#""to": "ball""#, format!(r#""to": "{long}""#)),
    ] {
        let said = read(ONE_MASS.replace(from, &to)).unwrap_err().to_string();
        assert!(
            said.len() < 450 && said.contains("\\u{202e}xxx") && !said.contains('\u{202e}'),
            "{said:.600}"
        );
    }
}

#[test]
fn another_kind_of_file_is_named() {
    for (bytes, kind) in [
        (&b"RIFF\x24\0\0\0WAVEfmt \x10\0\0\0\xFE\xFF"[..], "it is a WAV sound file, not a patch"),
        (b"ID3\x04\0\0\0\0\0\0", "it is an MP3 sound file, not a patch"),
        (b"\x89PNG\r\n\x1A\n\0\0", "it is a PNG picture, not a patch"),
        (b"%PDF-1.7\n", "it is a PDF file, not a patch"),
        (b"<!DOCTYPE html>\n<html>", "it is an HTML file, not a patch"),
        (&crate::case("ell.stl"), "it is a 3D model, not a patch"),
        (&crate::case("bar.obj"), "it is a 3D model, not a patch"),
        (b"\x07\0\xC3\x28", "it is not a patch, which is JSON text; it holds binary data"),
    ] {
        assert_eq!(read(bytes).unwrap_err().to_string(), kind);
    }
}
