//! What users of released versions have stored. These samples never change: a new version adds a folder.

use sproing_core::{Command, Engine, Exciter, compile};
use sproing_files::stored::Stored;
use sproing_files::{link, patch};
use sproing_test_audio::{Take, cents};

const FILE: &str = include_str!("../../../../tests/samples/v1/patch.json");
const LINK: &str = include_str!("../../../../tests/samples/v1/link.txt");
const STORED: &str = include_str!("../../../../tests/samples/v1/stored.json");

#[test]
fn version_1_opens_whole_from_a_file_a_link_and_storage() {
    let patch = patch::read(FILE.as_bytes()).unwrap().patch;
    assert_eq!(link::unpack(LINK.split_once("#patch=").unwrap().1), Ok(patch.clone()));
    assert_eq!(Stored::read(STORED).unwrap().patch(), Ok(patch.clone()));
    assert!(matches!(patch.exciters[..], [Exciter::Mallet(_), Exciter::Plectrum(_), Exciter::Bow(_)]));

    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    for (field, value) in json(FILE).as_object().unwrap().iter().filter(|(field, _)| *field != "version") {
        assert_eq!(json(&patch::write(&patch))[field], *value, "{field}");
    }
}

#[test]
fn version_1_sounds_as_its_numbers_say() {
    let mut engine =
        Engine::new(&compile(&patch::read(FILE.as_bytes()).unwrap().patch).unwrap(), 48_000.0, 1);
    engine.apply(Command::NoteOn { channel: 0, note: 100, velocity: 1.0 });
    let mut samples = vec![0.0; 4 * 48_000];
    engine.render(&mut samples);
    let [left, fourth] =
        [0, 3].map(|channel| Take::channel(&samples, channel, 4, 48_000.0).between(0.1, 1.0));
    assert!(cents(left.pitch_hz(), 220.0).abs() < 0.1 && (left.decay_seconds() - 2.0).abs() < 0.03);
    assert!((fourth.rms() / left.rms() - 0.5 * 0.5_f64.sqrt()).abs() < 0.001);
}

#[test]
fn stored_work_from_a_later_release_is_refused() {
    assert!(Stored::read(&STORED.replace("\"version\": 1", "\"version\": 2")).is_err());
}

#[test]
fn version_1_keeps_strings_faces_and_a_support() {
    let patch = patch::read(include_bytes!("../../../../tests/samples/v1/soundboard.json")).unwrap().patch;
    assert!(patch.supported && patch.mics[0].surface && patch.faces[3] == ["b", "d", "c"]);
    assert_eq!(patch.exciters, [sproing_core::Strings::new("a", [0.0, 1.0, 0.0]).into()]);
    // A regular tetrahedron's lowest mode has ω² = k / m.
    assert!((sproing_core::modes(&patch, 1).unwrap()[0].hz * std::f64::consts::TAU - 2000.0).abs() < 1e-3);
}
