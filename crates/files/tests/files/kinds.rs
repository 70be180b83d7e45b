//! Telling a file's kind.

use sproing_files::FileKind;

#[test]
fn a_file_is_known_by_its_contents_or_else_by_its_name() {
    let one_triangle = [&[b'x'; 80][..], &[1, 0, 0, 0], &[0; 50]].concat();
    let wrapped_midi = [&[0; 511][..], b"MThd\0\0\0\x06"].concat();
    for (name, bytes, kind) in [
        ("Teapot.OBJ", &b""[..], FileKind::Mesh),
        ("teapot.stl", b"", FileKind::Mesh),
        ("download", b"# a model\nv 0 0 0\n", FileKind::Mesh),
        ("download", b"solid part\n", FileKind::Mesh),
        ("download.json", &one_triangle, FileKind::Mesh),
        ("download.json", &one_triangle[..133], FileKind::Patch),
        ("download.json", &wrapped_midi, FileKind::Midi),
        // These bytes set the pan, and happen to spell the start of an OBJ's vertex.
        ("song.mid", b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x09\0\xB0\nv ", FileKind::Midi),
        ("song.KAR", b"damaged", FileKind::Midi),
        ("teapot.mtl", b"newmtl glaze\n", FileKind::MeshColours),
        ("harp.txt", b"{ \"version\": 1 }", FileKind::Patch),
    ] {
        let start = &bytes[..bytes.len().min(FileKind::START_BYTES)];
        assert_eq!(FileKind::of(name, start, bytes.len() as u64), kind, "{name}: {bytes:x?}");
    }
}
