use base64::Engine;
use sproing_core::{Patch, presets};
use sproing_files::{MAX_BYTES, link, patch};
use sproing_test_audio::{BEAD_PATCHES, stored_preset};

fn stored(name: &str) -> Patch {
    patch::read(stored_preset(name).as_bytes()).unwrap().patch
}

#[test]
fn a_small_patch_makes_a_link_that_chat_can_carry() {
    for name in BEAD_PATCHES {
        let characters = link::pack(&stored(name)).len();
        assert!(characters < 1900, "{name}: {characters} characters");
    }
}

#[test]
fn every_preset_comes_back_exactly_from_a_link() {
    for patch in presets::all().into_iter().chain(BEAD_PATCHES.map(stored)) {
        let packed = link::pack(&patch);
        assert_eq!(link::unpack(&format!("{}\r\n {}).", &packed[..70], &packed[70..])), Ok(patch));
    }
}

#[test]
fn a_link_cut_off_or_changed_anywhere_is_never_another_patch() {
    let harp = stored("harp");
    let packed = link::pack(&harp);
    for at in 0..packed.len() - 1 {
        assert!(link::unpack(&packed[..at]).unwrap_err().to_string().contains("cut off"), "cut at {at}");
        let changed = link::unpack(&format!("{}A{}", &packed[..at], &packed[at + 1..]));
        assert!(changed.is_err() || changed.as_ref() == Ok(&harp), "changed at {at}");
    }
}

#[test]
fn a_link_that_unpacks_past_the_limit_is_refused() {
    let bytes = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; MAX_BYTES + 1], 1);
    let packed = base64::engine::general_purpose::URL_SAFE.encode(bytes);
    assert_eq!(
        link::unpack(&packed).unwrap_err().to_string(),
        "unpacked, it is larger than the limit of 16 MB"
    );
}
