//! The bow, and the place where it touches the string.

use glam::{Vec2, vec2};

use crate::diagram::{Align, Ink, Model, Pen, Rect};

/// Between two specks of rosin on the hair, in pixels.
const SPECK_SPACING: f32 = 26.0;

/// Whether a bead is moving with the bow, which is upward. It is known only while the motion is slow enough to follow.
pub fn is_sticking(model: &Model, voice: usize, bead: usize) -> Option<bool> {
    let mut heights =
        model.snapshot.voices[voice].poses.iter().skip(bead).step_by(model.rest.len()).map(|moved| moved[1]);
    let (earlier, now) = (heights.next()?, heights.next_back()?);
    (!model.is_blurred(voice) && now != earlier).then_some(now > earlier)
}

/// The hair has gone up by `travel` pixels. Off the string, the bow is faint.
pub fn bow(pen: &Pen, scene: Rect, x: f32, travel: f32, is_down: bool) {
    let half = (scene.size.y / 2.0 - 6.0).min(0.3 * scene.size.x);
    let [tip, frog] = [-half, half].map(|down| vec2(x, scene.at(0.0, 0.5).y + down));
    let strength = if is_down { 1.0 } else { 0.55 };
    let stick = |step: u8| {
        let share = f32::from(step) / 12.0;
        tip.lerp(frog, share) + vec2(15.0 - 22.0 * share * (1.0 - share), 0.0)
    };
    pen.line(
        &[tip].into_iter().chain((0..=12).map(stick)).chain([frog]).collect::<Vec<_>>(),
        3.5,
        Ink::Loss.faded(strength),
    );
    pen.line(&[tip, frog], 6.0, Ink::Mallet.faded(strength));
    for speck in 0..(2.0 * half / SPECK_SPACING) as usize {
        let at = frog - vec2(0.0, speck as f32 * SPECK_SPACING + travel.rem_euclid(SPECK_SPACING));
        pen.line(&[at - vec2(2.0, 0.0), at + vec2(2.0, 0.0)], 2.0, Ink::MalletText.faded(strength));
    }
}

pub fn contact(pen: &Pen, at: Vec2, label_at: Vec2, is_sticking: bool) {
    if is_sticking {
        pen.disc(at, 6.5, Ink::MalletText);
        pen.text("Sticks", label_at, Align::Left, Ink::MalletText);
    } else {
        pen.ring(at, 6.5, 2.5, Ink::Force);
        pen.text("Slips", label_at, Align::Left, Ink::Force);
    }
}
