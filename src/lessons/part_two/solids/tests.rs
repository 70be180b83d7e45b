use super::frames::{Frame, FrameKind};
use crate::lessons::part_two::test_support::settle;

#[test]
fn a_tetrahedron_and_a_braced_cube_stand_where_a_bare_cube_folds() {
    let heights = FrameKind::ALL.map(|kind| {
        let mut frame = Frame::new(kind);
        frame.shove();
        settle(|seconds| frame.advance(seconds));
        frame.height()
    });
    assert!(heights[0] > 0.95 && heights[1] < 0.05 && heights[2] > 0.95, "{heights:?}");
}
