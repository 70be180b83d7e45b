//! Anchors, springs and masses, sharp when they are slow and blurred when they are fast.

use glam::{Vec2, vec2};
use sproing_core::Patch;

use super::coil::Coil;
use crate::diagram::canvas::{Ink, Pen, Rect, View};
use crate::diagram::model::Model;

/// Coils under this many pixels in radius blur into plain lines.
const FINE_COIL: f32 = 8.0;
/// Less blur than this is not drawn.
const LEAST_BLUR: f32 = 0.05;

/// How a patch is drawn. Lengths are in the patch's metres.
#[derive(Clone, Copy)]
pub struct Apparatus {
    /// The radius of a mass of `kilograms`. Others follow by volume.
    pub radius: f32,
    pub kilograms: f32,
    /// The stiffness of a spring of ordinary thickness.
    pub stiffness: f32,
}

/// Where a patch's masses are on the canvas.
pub struct Figure<'a> {
    pub patch: &'a Patch,
    /// The masses that each spring joins.
    pub ends: &'a [[usize; 2]],
    /// Pixels per metre.
    pub scale: f32,
    pub rest: Vec<Vec2>,
    /// One or more. Several are drawn as a blur.
    pub poses: Vec<Vec<Vec2>>,
}

/// What the eye makes of a figure's poses.
struct Swing {
    /// The mean of the poses.
    middle: Vec<Vec2>,
    /// The two poses that are furthest apart.
    extremes: [Vec<Vec2>; 2],
    /// From 0 for a sharp picture to 1 for nothing but blur.
    blur: f32,
}

impl Swing {
    /// `size` is the radius of a usual mass, in pixels.
    fn of(figure: &Figure, size: f32) -> Self {
        let poses = &figure.poses;
        let mean = |mass: usize| poses.iter().map(|pose| pose[mass]).sum::<Vec2>() / poses.len() as f32;
        let middle: Vec<Vec2> = (0..figure.rest.len()).map(mean).collect();
        let farthest_from = |pose: &[Vec2]| {
            let distance =
                |other: &[Vec2]| other.iter().zip(pose).map(|(a, b)| a.distance_squared(*b)).sum::<f32>();
            poses.iter().max_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(&middle).clone()
        };
        let first = farthest_from(&middle);
        let second = farthest_from(&first);
        let width = first.iter().zip(&second).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max);
        Self { middle, extremes: [first, second], blur: (width / (1.5 * size)).min(1.0) }
    }
}

impl Apparatus {
    /// Sized for the patch's average mass and spring.
    pub fn for_average(patch: &Patch, radius: f32) -> Self {
        let mean =
            |values: Vec<f64>| (values.iter().sum::<f64>() / values.len().max(1) as f64).max(1e-12) as f32;
        Self {
            radius,
            kilograms: mean(patch.masses.iter().filter_map(|mass| mass.mass).collect()),
            stiffness: mean(patch.springs.iter().map(|spring| spring.stiffness).collect()),
        }
    }

    /// In pixels. An anchor has none.
    pub fn radius_of(&self, view: View, model: &Model, mass: usize) -> f32 {
        self.radius * view.scale * self.bulk(&model.patch, mass)
    }

    /// A mass's radius over the usual one.
    pub fn bulk(&self, patch: &Patch, mass: usize) -> f32 {
        let mass = &patch.masses[mass];
        match mass.mass {
            Some(kilograms) if !mass.fixed => (kilograms as f32 / self.kilograms).cbrt().clamp(0.4, 2.5),
            _ => 0.0,
        }
    }

    pub fn draw(&self, pen: &Pen, view: View, model: &Model, voice: usize) {
        let place = |pose: &[[f32; 3]]| -> Vec<Vec2> {
            model.rest.iter().zip(pose).map(|(&rest, &moved)| view.mass(rest, moved.into())).collect()
        };
        let rest = place(&vec![[0.0; 3]; model.rest.len()]);
        let poses = model.poses(voice).map(place).collect();
        self.paint(pen, &Figure { patch: &model.patch, ends: &model.ends, scale: view.scale, rest, poses });
    }

    /// Leaves out contacts.
    pub fn paint(&self, pen: &Pen, figure: &Figure) {
        let size = self.radius * figure.scale;
        let radii: Vec<f32> =
            (0..figure.rest.len()).map(|mass| size * self.bulk(figure.patch, mass)).collect();
        let swing = Swing::of(figure, size);
        self.paint_springs(pen, figure, &swing, &radii);

        for (mass, (&centre, &radius)) in swing.middle.iter().zip(&radii).enumerate() {
            if figure.patch.masses[mass].fixed {
                anchor(pen, centre, (0.72 * size).clamp(2.5, 19.0));
                continue;
            }
            if swing.blur > LEAST_BLUR {
                smear(pen, figure.poses.iter().map(|pose| pose[mass]).collect(), radius);
            }
            if swing.blur < 1.0 {
                pen.ball(centre, radius, 1.0 - swing.blur);
            }
        }
    }

    /// A large coil in a blur is drawn in the middle and faintly at both extremes. A fine one fades into a fan of
    /// plain lines.
    fn paint_springs(&self, pen: &Pen, figure: &Figure, swing: &Swing, radii: &[f32]) {
        let size = self.radius * figure.scale;
        let blur = swing.blur;
        let mut fine_springs = Vec::new();
        for (spring, &ends) in figure.ends.iter().enumerate() {
            if figure.patch.springs[spring].contact {
                continue;
            }
            let coil = self.coil(figure, spring);
            let leads = ends.map(|end| radii[end].max(0.6 * size) + 0.2 * size);
            let draw = |pose: &[Vec2], opacity| coil.draw(pen, ends.map(|end| pose[end]), leads, opacity);
            if coil.radius < FINE_COIL {
                fine_springs.push(ends);
                if blur < 1.0 {
                    draw(&swing.middle, 1.0 - blur);
                }
            } else {
                if blur > LEAST_BLUR {
                    draw(&swing.extremes[0], 0.22 * blur);
                    draw(&swing.extremes[1], 0.22 * blur);
                }
                draw(&swing.middle, 1.0 - 0.55 * blur);
            }
        }
        if blur > LEAST_BLUR && !fine_springs.is_empty() {
            let mut lines = Vec::new();
            for pose in figure.poses.iter().step_by(if pen.is_hurried { 4 } else { 2 }) {
                lines.extend(fine_springs.iter().map(|ends| ends.map(|end| pose[end])));
            }
            pen.lines(lines.iter().map(|line| &line[..]), 1.0, Ink::Spring.faded(0.4 * blur));
        }
    }

    fn coil(&self, figure: &Figure, spring: usize) -> Coil {
        let [from, to] = figure.ends[spring].map(|end| figure.rest[end]);
        let size = self.radius * figure.scale;
        let radius = (0.55 * size).max(2.4);
        // In a braced shape, coils would hide each other and the masses.
        let is_braced = figure.ends.len() > 12 && 2 * figure.ends.len() > 5 * figure.rest.len();
        let turns = if is_braced { 0 } else { ((from.distance(to) - 2.0 * size) / (1.1 * radius)) as usize };
        let thickness =
            (figure.patch.springs[spring].stiffness as f32 / self.stiffness).powf(0.4).clamp(0.4, 3.0);
        let wire = (0.1 * size).max(1.0) * thickness;
        Coil { turns: if turns >= 2 { turns.min(11) } else { 0 }, radius, wire, ink: Ink::Spring }
    }
}

/// A ball seen all along a path at once. Narrower, lighter strokes shade it like the ball that it is.
fn smear(pen: &Pen, mut path: Vec<Vec2>, radius: f32) {
    let far = |from: Vec2| {
        path.iter()
            .copied()
            .fold(from, |far, to| if to.distance(from) > far.distance(from) { to } else { far })
    };
    let start = far(path[0]);
    let end = far(start);
    // Most paths are straight, and a wide stroke through many points is slow to paint.
    if path.iter().all(|point| (*point - start).perp_dot(end - start).abs() <= start.distance(end)) {
        path = vec![start, end];
    }
    pen.line(&path, 2.0 * radius, Ink::Mass.faded(0.62));
    let shades = if pen.is_hurried { 0 } else { (radius / 2.5) as usize };
    for shade in 1..shades {
        for point in &mut path {
            *point -= radius * vec2(0.3, 0.34) / shades as f32;
        }
        let width = 2.0 * radius * (1.0 - shade as f32 / shades as f32);
        pen.line(&path, width, Ink::MassLight.faded(0.9 / shades as f32));
    }
}

/// A plate with a bolt in each corner.
fn anchor(pen: &Pen, centre: Vec2, half: f32) {
    pen.rounded(Rect { corner: centre - half, size: Vec2::splat(2.0 * half) }, 0.3 * half, Ink::Spring);
    if half < 7.0 {
        return;
    }
    for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
        pen.disc(centre + 0.58 * half * corner, 0.15 * half, Ink::Card.faded(0.85));
    }
    pen.ring(centre, 0.26 * half, 0.12 * half, Ink::Card.faded(0.85));
}
