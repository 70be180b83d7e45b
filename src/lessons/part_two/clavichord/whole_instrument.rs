//! The clavichord from above, with its lid off. Places are shares of the case's width and depth.

use glam::{Vec2, Vec3, vec2, vec3};
use sproing_core::sources::clavichord::{DRAWN_POINTS, POINT_OVER_TANGENT};

use super::string_motion::{StringMotion, draw_envelope};
use crate::diagram::{Align, Ink, Model, Pen, Rect};

const PROPORTIONS: Vec2 = vec2(2.0, 1.0);
const LOWEST_NOTE: u8 = 36;
const NOTES: u8 = 49;
const WHITE_KEYS: f32 = 29.0;
/// The keyboard's sides, and where the keys meet their levers.
const KEYS_LEFT: f32 = 0.05;
const KEYS_RIGHT: f32 = 0.63;
const KEYS_BACK: f32 = 0.76;
const BOARD_LEFT: f32 = 0.66;

const WALNUT: Vec3 = vec3(112.0, 66.0, 38.0);
const SPRUCE: Vec3 = vec3(236.0, 204.0, 148.0);
const LIME: Vec3 = vec3(206.0, 168.0, 116.0);
const SHADOW: Vec3 = vec3(58.0, 38.0, 26.0);
const IVORY: Vec3 = vec3(252.0, 247.0, 234.0);

/// One key, and the string that it plays.
#[derive(Clone, Copy)]
struct Course(u8);

impl Course {
    fn is_sharp(self) -> bool {
        matches!(self.0 % 12, 1 | 3 | 6 | 8 | 10)
    }

    /// From 0 in the bass to 1 in the treble.
    fn height(self) -> f32 {
        f32::from(self.0) / f32::from(NOTES - 1)
    }

    fn key_x(self) -> f32 {
        let whites_before = (0..self.0).filter(|&other| !Self(other).is_sharp()).count() as f32;
        KEYS_LEFT
            + (KEYS_RIGHT - KEYS_LEFT) * (whites_before + if self.is_sharp() { 0.0 } else { 0.5 })
                / WHITE_KEYS
    }

    /// The bass strings are at the front and are struck at the far left, so the higher a note, the less of its string sounds.
    fn tangent(self) -> Vec2 {
        vec2(0.1 + 0.535 * self.height(), 0.68 - 0.57 * self.height())
    }

    fn bridge(self) -> Vec2 {
        let height = self.height();
        vec2(0.9 - 0.2 * height * height * (3.0 - 2.0 * height), self.tangent().y)
    }

    fn ends(self) -> [Vec2; 2] {
        [0.035, 0.95].map(|x| self.tangent().with_x(x))
    }
}

pub fn draw(pen: &Pen, stage: Rect, model: &Model, string: &StringMotion) {
    let case = stage.inset(0.0, 18.0, 0.0, 0.0).fitting(PROPORTIONS);
    let at = |place: Vec2| case.at(place.x, place.y);
    let plank = |from: [f32; 2], to: [f32; 2], colour: Vec3| {
        let corners = [from, [to[0], from[1]], to, [from[0], to[1]]].map(|corner| at(corner.into()));
        pen.shaded(&corners, &[0.92 * colour, colour, 0.88 * colour], 1.0);
    };
    let courses = || (0..NOTES).map(Course);
    let stroke = |line: &dyn Fn(Course) -> [Vec2; 2], width: f32, paint| {
        let lines: Vec<[Vec2; 2]> = courses().map(|course| line(course).map(at)).collect();
        pen.lines(lines.iter().map(|line| &line[..]), width, paint);
    };
    let voice = &model.snapshot.voices[0];
    let played =
        voice.note.filter(|_| voice.ringing).and_then(|note| note.checked_sub(LOWEST_NOTE)).map(Course);
    let unit = case.size.x / 600.0;

    plank([0.0, 0.0], [1.0, 1.0], WALNUT);
    plank([0.025, 0.05], [BOARD_LEFT, KEYS_BACK], SHADOW);
    plank([BOARD_LEFT, 0.05], [0.975, 0.95], SPRUCE);
    for course in courses() {
        let [front, back] = [vec2(course.key_x(), KEYS_BACK), course.tangent() - vec2(0.0, 0.02)];
        let side = vec2(0.004, 0.0);
        pen.shaded(&[front - side, back - side, back + side, front + side].map(at), &[LIME], 0.5);
    }
    plank([KEYS_LEFT - 0.005, KEYS_BACK], [KEYS_RIGHT + 0.005, 1.0], SHADOW);
    for is_sharp in [false, true] {
        for course in courses().filter(|course| course.is_sharp() == is_sharp) {
            let (half, front, colour) =
                if is_sharp { (0.006, 0.9, 0.6 * SHADOW) } else { (0.009, 0.99, IVORY) };
            let [from, to] = [[course.key_x() - half, KEYS_BACK + 0.02], [course.key_x() + half, front]];
            if voice.held && played.is_some_and(|played| played.0 == course.0) {
                pen.rounded(
                    Rect { corner: at(from.into()), size: at(to.into()) - at(from.into()) },
                    1.0,
                    Ink::Wave,
                );
            } else {
                pen.shaded(
                    &[from, [to[0], from[1]], to, [from[0], to[1]]].map(|corner| at(corner.into())),
                    &[colour],
                    1.0,
                );
            }
        }
    }
    let rose = at(vec2(0.79, 0.83));
    for radius in [21.0, 15.0, 8.0] {
        pen.ring(rose, radius * unit, 3.0 * unit, Ink::Loss);
    }

    pen.line(&courses().map(|course| at(course.bridge())).collect::<Vec<_>>(), 8.0 * unit, Ink::Net);
    stroke(&Course::ends, (0.8 * unit).max(0.5), Ink::MassLight.faded(0.55));
    stroke(
        &|course| [course.bridge().with_x(BOARD_LEFT), course.ends()[1]],
        (0.8 * unit).max(0.5),
        Ink::MassDark.faded(0.5),
    );
    let felt = [Course(0), Course(NOTES - 1)].map(|course| at(course.tangent() - vec2(0.04, 0.0)));
    pen.line(&felt, 9.0 * unit, Ink::Force);
    stroke(&|course| [course.tangent(), course.tangent() + vec2(0.0, 0.004)], 3.2 * unit, Ink::Mallet.into());
    stroke(
        &|course| [course.ends()[1], course.ends()[1] + vec2(0.002, 0.0)],
        2.6 * unit,
        Ink::MassDark.into(),
    );
    if let Some(course) = played {
        draw_sounding_length(pen, [course.tangent(), course.bridge()].map(at), unit, model, string);
    }
    for (x, words, ink) in [(0.3, "strings", Ink::Mass), (0.83, "soundboard", Ink::Loss)] {
        pen.text(words, case.at(x, 0.0) - vec2(0.0, 10.0), Align::Centre, ink);
    }
}

/// It really swings up and down, toward the reader. Here that is drawn sideways, so that it can be seen.
fn draw_sounding_length(pen: &Pen, [from, to]: [Vec2; 2], unit: f32, model: &Model, string: &StringMotion) {
    let magnify = 16.0 * unit * (model.pitch_hz(0) / 40.0).clamp(1.0, 16.0);
    let lift = model.snapshot.clavichord.tangent.max(0.0);
    let shape = |heights: &[f32]| -> Vec<Vec2> {
        let point = |point: usize| {
            let along = (point - POINT_OVER_TANGENT) as f32 / (DRAWN_POINTS - 1 - POINT_OVER_TANGENT) as f32;
            let swing = magnify * (heights[point] - lift * (1.0 - along));
            from.lerp(to, along) - vec2(0.0, swing.min(24.0 * unit).max(-24.0 * unit))
        };
        (POINT_OVER_TANGENT..DRAWN_POINTS).map(point).collect()
    };
    draw_envelope(pen, &string.moments().map(shape).collect::<Vec<_>>());
    let sharp = shape(&string.sharp());
    pen.line(&sharp, 5.0 * unit.max(0.8), Ink::Card);
    pen.line(&sharp, 2.6 * unit.max(0.8), Ink::Mass);
}
