//! Draws the bar from the side, with its cords and its tube.

use glam::{Vec2, vec2};

use crate::diagram::layers::mallet_at;
use crate::diagram::{Ink, Model, Pen, Rect, View};
use crate::lessons::part_three::string::usual_swing;

/// How far a usual swing is drawn, in the bar's metres.
const DRAWN_SWING: f32 = 0.07;

/// Returns where the mallet is.
pub fn draw(pen: &Pen, scene: Rect, model: &Model) -> Vec2 {
    let voice = model.snapshot.newest;
    let masses = &model.patch.masses;
    let named =
        |start: &'static str| (0..masses.len()).filter(move |&mass| masses[mass].id.starts_with(start));
    let has_tube = named("air in").next().is_some();
    let view = View::fit(scene, vec2(-1.1, if has_tube { -0.75 } else { -0.42 }), vec2(1.1, 0.36))
        .magnified(DRAWN_SWING / usual_swing(model));

    if has_tube {
        let [corner, end] = [vec2(-0.14, -0.24), vec2(0.14, -0.73)].map(|point| view.point(point));
        pen.rounded(Rect { corner, size: end - corner }, 0.05 * view.scale, Ink::Spring.faded(0.45));
        let swing = named("air in")
            .flat_map(|air| model.displacements(voice, air))
            .fold(0.0, |most, moved| moved.y.abs().max(most));
        let air = Rect { corner, size: end - corner }.inset(4.0, 0.0, 4.0, 4.0);
        pen.rounded(air, 0.04 * view.scale, Ink::Pane);
        pen.rounded(
            air,
            0.04 * view.scale,
            Ink::Wave.faded((0.3 * swing / usual_swing(model)).sqrt().min(0.9)),
        );
    }
    let outline = |pose: &[[f32; 3]]| -> Vec<Vec2> {
        let around = named("top ").chain(named("bottom ").rev()).chain(named("top ").take(1));
        around.map(|mass| view.mass(model.rest[mass], pose[mass].into())).collect()
    };
    for post in named("bridge").chain(named("post")) {
        let foot = view.point(vec2(model.rest[post].x, -0.38));
        let top = view.point(model.rest[post].truncate() + vec2(0.0, 0.12));
        pen.shape(
            &[top, foot + vec2(0.06 * view.scale, 0.0), foot - vec2(0.06 * view.scale, 0.0)],
            Ink::Spring,
        );
    }
    if model.is_blurred(voice) {
        for pose in model.poses(voice).step_by(3) {
            pen.shape(&outline(pose), Ink::Loss.faded(0.07));
        }
    }
    let sharp = outline(model.sharp_pose(voice));
    pen.shape(&sharp, Ink::Loss.faded(0.75));
    pen.line(&sharp, 2.0, Ink::Loss);

    let mallet = view.point(vec2(-0.25, 0.24));
    mallet_at(pen, mallet, Vec2::Y, (0.05 * view.scale).clamp(7.0, 14.0));
    mallet
}
