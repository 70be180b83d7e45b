//! Draws the parts of a patch on the board.

use glam::{DVec3, Vec2, vec2};
use sproing_core::Exciter;

use super::motion::Pose;
use super::{exciters, likeness};
use crate::diagram::layers::{Apparatus, Figure, mallet_at, mic_at};
use crate::diagram::{Align, Ink, Paint, Pen};
use crate::workbench::model::{Camera, Outline, Part, Scene};

/// Past this many masses and springs, they are plain dots and lines.
const MAX_PARTS_IN_DETAIL: usize = 260;
/// A mass's radius as a share of the mean spring. In 3D masses overlap, so they are smaller.
const FLAT_RADIUS_SHARE: f64 = 0.24;
const DEEP_RADIUS_SHARE: f64 = 0.14;
const MIN_RADIUS_PIXELS: f64 = 2.5;
const MAX_RADIUS_PIXELS: f64 = 14.0;
/// The size of a mallet or a microphone.
const SYMBOL_PIXELS: f32 = 10.0;
/// Past this many of either, they are drawn at this size instead, so that they do not hide the masses.
const CROWD: (usize, f32) = (16, 3.5);
/// A line this short is drawn as a dot. Many such lines take one stroke, which is far quicker than many discs.
const DOT_PIXELS: f32 = 0.01;

type Segment = [Vec2; 2];

/// One frame's view of a scene.
pub struct Picture<'a> {
    pen: &'a Pen,
    camera: Camera,
    scene: &'a Scene,
    /// Where each mass is when it is still.
    still: Pose,
    apparatus: Apparatus,
}

impl<'a> Picture<'a> {
    pub fn new(pen: &'a Pen, camera: Camera, scene: &'a Scene) -> Self {
        let share = if camera.is_3d() { DEEP_RADIUS_SHARE } else { FLAT_RADIUS_SHARE };
        let pixels =
            (share * scene.mean_spring_length * camera.scale).clamp(MIN_RADIUS_PIXELS, MAX_RADIUS_PIXELS);
        let apparatus = Apparatus::for_average(&scene.patch, (pixels / camera.scale) as f32);
        Self { pen, camera, scene, still: camera.project_all(&scene.positions), apparatus }
    }

    /// That of an average mass, in pixels.
    pub fn mass_radius(&self) -> f32 {
        self.apparatus.radius * self.camera.scale as f32
    }

    pub fn point(&self, part: Part) -> Vec2 {
        self.scene.point(part, &self.camera)
    }

    /// Draws a glow, to go behind these parts.
    pub fn highlight(&self, parts: &[Part], paint: Paint) {
        let springs = parts.iter().filter_map(|part| match *part {
            Part::Spring(index) => Some(self.scene.spring_ends[index].map(|end| self.still[end])),
            _ => None,
        });
        self.stroke(springs, 1.2 * self.mass_radius() + 5.0, paint);
        for &part in parts {
            match part {
                Part::Mass(mass) => {
                    let radius = self.mass_radius() * self.apparatus.bulk(&self.scene.patch, mass).max(1.0);
                    self.pen.disc(self.still[mass], 1.3 * radius + 3.0, paint);
                }
                Part::Exciter(_) | Part::Mic(_) => {
                    self.pen.disc(self.point(part), 2.4 * SYMBOL_PIXELS, paint)
                }
                Part::Spring(_) => {}
            }
        }
    }

    /// Draws a pale copy of the patch where its masses come to rest.
    pub fn rest_shape(&self, rest_positions: &[DVec3]) {
        let points = self.camera.project_all(rest_positions);
        let paint = Ink::Mass.faded(0.3);
        self.stroke(self.scene.spring_ends.iter().map(|ends| ends.map(|end| points[end])), 1.5, paint);
        self.stroke(points.iter().map(|&point| [point, point + DOT_PIXELS]), 1.2 * self.mass_radius(), paint);
    }

    /// Draws every part, with the masses in these poses or else still. Given an outline, the patch is drawn as what it
    /// stands for.
    pub fn instrument(&self, poses: Option<Vec<Pose>>, outline: Option<&Outline>) {
        let Scene { patch, spring_ends, .. } = self.scene;
        let poses = poses.unwrap_or_else(|| vec![self.still.clone()]);
        // Bows go under the masses, which they would otherwise hide.
        self.bows();
        self.contacts(&poses);
        if let Some(outline) = outline {
            likeness::draw(self.pen, self.scene, outline, &poses);
        } else if spring_ends.len() + self.still.len() <= MAX_PARTS_IN_DETAIL {
            let scale = self.camera.scale as f32;
            let figure = Figure { patch, ends: spring_ends, scale, rest: self.still.clone(), poses };
            self.apparatus.paint(self.pen, &figure);
        } else {
            self.plain_network(&poses);
        }
        self.bridge();
        self.mics();
        self.exciters();
    }

    /// A wedge from the strings' anchor to the mass of the body that it drives.
    fn bridge(&self) {
        let patch = &self.scene.patch;
        let Some(body) = &patch.body else { return };
        let point =
            |id: &str| patch.masses.iter().position(|mass| mass.id == id).map(|mass| self.still[mass]);
        if let (Some(top), Some(foot)) = (point(&body.bridge), point(&body.mass)) {
            let across = (foot - top).normalize_or(Vec2::Y).perp();
            self.pen.shape(
                &[top - 2.0 * across, top + 2.0 * across, foot + 7.0 * across, foot - 7.0 * across],
                Ink::Net,
            );
        }
    }

    fn stroke(&self, segments: impl IntoIterator<Item = Segment>, width: f32, paint: impl Into<Paint>) {
        let segments: Vec<Segment> = segments.into_iter().collect();
        self.pen.lines(segments.iter().map(|segment| segment.as_slice()), width, paint);
    }

    /// Each is two buffers that face each other.
    fn contacts(&self, poses: &[Pose]) {
        let mean_point = |mass: usize| poses.iter().map(|pose| pose[mass]).sum::<Vec2>() / poses.len() as f32;
        let half_face = (0.6 * self.mass_radius()).max(4.0);
        for (spring, ends) in self.scene.patch.springs.iter().zip(&self.scene.spring_ends) {
            if spring.contact {
                let [from, to] = ends.map(mean_point);
                let along = (to - from).normalize_or(Vec2::X);
                let near = from.midpoint(to) - 2.5 * along;
                let far = from.midpoint(to) + 2.5 * along;
                let face = |at: Vec2| [at - half_face * along.perp(), at + half_face * along.perp()];
                self.stroke([[from, near], [far, to], face(near), face(far)], 2.2, Ink::Force);
            }
        }
    }

    /// Each spring is a still line, and each mass is a streak as long as its swing.
    fn plain_network(&self, poses: &[Pose]) {
        let Scene { patch, spring_ends, .. } = self.scene;
        let springs = patch.springs.iter().zip(spring_ends).filter(|(spring, _)| !spring.contact);
        self.stroke(springs.map(|(_, ends)| ends.map(|end| self.still[end])), 1.0, Ink::Spring.faded(0.6));
        for (is_fixed, ink) in [(true, Ink::Spring), (false, Ink::Mass)] {
            let masses = (0..patch.masses.len()).filter(|&mass| patch.masses[mass].fixed == is_fixed);
            self.stroke(masses.map(|mass| streak(poses, mass)), 1.6 * self.mass_radius(), ink.faded(0.85));
        }
    }

    /// Where an exciter or a microphone is, and where its mass is.
    fn point_and_mass(&self, part: Part) -> (Vec2, Vec2) {
        (self.point(part), self.still[self.scene.mass_of(part)])
    }

    /// Draws a dashed line from an exciter or a microphone to just outside its mass.
    fn leader_line(&self, point: Vec2, mass: Vec2, ink: Ink) {
        let end = mass.move_towards(point, 1.3 * self.mass_radius());
        self.pen.dashed(&[point, end], 1.5, ink.faded(0.7));
    }

    fn bows(&self) {
        for (index, exciter) in self.scene.patch.exciters.iter().enumerate() {
            if let Exciter::Bow(_) = exciter {
                let (point, mass) = self.point_and_mass(Part::Exciter(index));
                self.pen.turned(point, mass - point, || exciters::bow(self.pen, point.distance(mass)));
            }
        }
    }

    fn mics(&self) {
        for (index, mic) in self.scene.patch.mics.iter().enumerate() {
            let (point, mass) = self.point_and_mass(Part::Mic(index));
            let is_on_right = mic.channel.is_some_and(|channel| channel % 2 == 1);
            let ink = if is_on_right { Ink::OtherWave } else { Ink::Wave };
            self.leader_line(point, mass, ink);
            mic_at(self.pen, point, mass, symbol_pixels(self.scene.patch.mics.len()), ink);
            if let Some(channel) = mic.channel {
                let sideways = (mass - point).normalize_or_zero().perp();
                self.pen.text(
                    &channel_label(channel),
                    point - 2.0 * SYMBOL_PIXELS * sideways,
                    Align::Centre,
                    ink,
                );
            }
        }
    }

    fn exciters(&self) {
        let pen = self.pen;
        for (index, exciter) in self.scene.patch.exciters.iter().enumerate() {
            let (point, mass) = self.point_and_mass(Part::Exciter(index));
            let aim = (mass - point).normalize_or_zero();
            self.leader_line(point, mass, Ink::MalletText);
            match exciter {
                Exciter::Plectrum(_) => pen.turned(point, aim, || exciters::plectrum(pen)),
                Exciter::Bow(_) => {}
                Exciter::Strings(_) => {
                    pen.turned(point, aim, || exciters::bridge(pen));
                    let caption = "A soundboard, with 49 strings on its bridge";
                    pen.text(caption, vec2(self.camera.middle().x, 12.0), Align::Centre, Ink::NetText);
                }
                _ => mallet_at(pen, point, aim, symbol_pixels(self.scene.patch.exciters.len())),
            }
        }
    }
}

fn symbol_pixels(count: usize) -> f32 {
    let (most, small) = CROWD;
    if count > most { small } else { SYMBOL_PIXELS }
}

/// The two ends of a mass's swing: the point furthest from its first pose, and the point furthest from that.
fn streak(poses: &[Pose], mass: usize) -> Segment {
    let furthest_from = |start: Vec2| {
        let mut furthest = start;
        for pose in poses {
            if pose[mass].distance(start) > furthest.distance(start) {
                furthest = pose[mass];
            }
        }
        furthest
    };
    let one_end = furthest_from(poses[0][mass]);
    [one_end, furthest_from(one_end) + DOT_PIXELS]
}

fn channel_label(channel: u8) -> String {
    match channel {
        0 => "L".into(),
        1 => "R".into(),
        _ => channel.to_string(),
    }
}
