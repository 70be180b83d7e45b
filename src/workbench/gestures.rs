//! Mouse, pen and fingers on the board.

use std::collections::BTreeSet;
use std::f64::consts::PI;
use std::rc::Rc;

use glam::{DVec2, DVec3, Vec2, vec2};
use leptos::prelude::*;
use sproing_core::Command;
use web_sys::{Event, HtmlElement, MouseEvent, PointerEvent, WheelEvent};

use super::Bench;
use super::draft::{Draft, Part, tidy};
use super::sound::OVERREACH;
use super::tools::Tool;
use super::view::focus_board;
use crate::browser::dom;

/// In pixels, for a mouse and for a finger: how near a part must be, and how far a tap may wander.
const REACH: [f32; 2] = [17.0, 24.0];
const WANDER: [f32; 2] = [3.0, 8.0];
pub const ANGLE_STEP: f64 = PI / 12.0;

#[derive(Clone, Default)]
pub enum Grip {
    #[default]
    None,
    /// Not yet moved far enough to be a drag.
    Pressing(Option<Part>),
    Plucking(usize),
    /// A part, where it was, and the draft as it was then.
    Moving(Part, DVec3, Draft),
    Linking,
    /// What stays selected whatever the box holds.
    Boxing(BTreeSet<Part>),
    Looking,
    Panning,
}

#[derive(Default)]
pub struct Hand {
    fingers: Vec<(i32, Vec2)>,
    pub grip: Grip,
    pub start: Vec2,
    /// Where the pointer or the keyboard's cursor is, and the part under it.
    pub at: Option<Vec2>,
    pub over: Option<Part>,
    pub is_keyboard: bool,
    /// The first end of a spring in the making.
    pub link_from: Option<usize>,
}

pub fn listen(bench: &Rc<Bench>, board: &HtmlElement) {
    dom::listen(board, "pointerdown", dom::bind(bench, Bench::pointer_down));
    dom::listen(board, "pointermove", dom::bind(bench, Bench::pointer_moved));
    for ending in ["pointerup", "pointercancel", "lostpointercapture"] {
        dom::listen(board, ending, dom::bind(bench, Bench::pointer_up));
    }
    for leaving in ["pointerleave", "blur"] {
        dom::listen(
            board,
            leaving,
            dom::bind(bench, |bench, event: Event| {
                let hand = &mut *bench.hand.borrow_mut();
                if hand.is_keyboard == (event.type_() == "blur") {
                    (hand.at, hand.over) = (None, None);
                    bench.board.refresh();
                }
            }),
        );
    }
    dom::listen(board, "contextmenu", |event: Event| event.prevent_default());
    dom::listen(
        board,
        "wheel",
        dom::bind(bench, |bench, event: WheelEvent| {
            event.prevent_default();
            // A trackpad's pinch comes as a wheel with Ctrl, in smaller steps.
            let pixels = event.delta_y() as f32 * if event.delta_mode() == 0 { 1.0 } else { 30.0 };
            let factor = (-pixels / if event.ctrl_key() { 80.0 } else { 500.0 }).clamp(-0.5, 0.5).exp2();
            bench.look(|camera| camera.zoom(factor, bench.place_of(&event)));
        }),
    );
}

impl Bench {
    fn place_of(&self, event: &MouseEvent) -> Vec2 {
        let bounds = self.board.canvas.get_bounding_client_rect();
        let exact = |name| dom::property(event, name).and_then(|value| value.as_f64()).unwrap_or(0.0);
        vec2((exact("clientX") - bounds.left()) as f32, (exact("clientY") - bounds.top()) as f32)
    }

    pub fn part_at(&self, at: Vec2, is_finger: bool) -> Option<Part> {
        let tool = self.tool.get_untracked();
        // Otherwise a mass could not be placed one step of the grid from another.
        let reach = if tool.places() { 12.0 } else { REACH[usize::from(is_finger)] };
        self.scene.borrow().hit(&self.camera.get(), at, reach, |part| tool.wants(part))
    }

    /// Ends any gesture, and forgets the parts that it was about.
    pub fn let_go(&self) {
        self.release();
        let hand = &mut *self.hand.borrow_mut();
        (hand.over, hand.link_from) = (None, None);
    }

    fn release(&self) -> Grip {
        let grip = std::mem::take(&mut self.hand.borrow_mut().grip);
        if let Grip::Plucking(mass) = grip {
            self.send(Command::LetGo { mass: mass as u32 });
        }
        self.history.borrow_mut().end_gesture();
        self.board.refresh();
        grip
    }

    fn pointer_down(self: &Rc<Self>, event: PointerEvent) {
        // A finger moves the focus only as it lifts, too late for what was typed to reach the part it was meant for.
        focus_board();
        let at = self.place_of(&event);
        _ = self.board.canvas.set_pointer_capture(event.pointer_id());
        self.release();
        let target = self.part_at(at, event.pointer_type() == "touch");
        let hand = &mut *self.hand.borrow_mut();
        hand.fingers.retain(|(id, _)| *id != event.pointer_id());
        hand.fingers.push((event.pointer_id(), at));
        hand.grip = if hand.fingers.len() > 1 || event.button() != 0 {
            Grip::Panning
        } else {
            Grip::Pressing(target)
        };
        (hand.start, hand.at, hand.is_keyboard) = (at, Some(at), false);
    }

    fn pointer_moved(self: &Rc<Self>, event: PointerEvent) {
        let (at, is_finger) = (self.place_of(&event), event.pointer_type() == "touch");
        let (before, other, start, mut grip) = {
            let hand = &mut *self.hand.borrow_mut();
            (hand.at, hand.is_keyboard) = (Some(at), false);
            let other =
                hand.fingers.iter().find(|(id, _)| *id != event.pointer_id()).map(|(_, place)| *place);
            let finger = hand.fingers.iter_mut().find(|(id, _)| *id == event.pointer_id());
            (finger.map(|(_, place)| std::mem::replace(place, at)), other, hand.start, hand.grip.clone())
        };
        self.board.refresh();
        if before.is_none() || matches!(grip, Grip::Linking) {
            let over = self.part_at(at, is_finger);
            self.hand.borrow_mut().over = over;
        }
        let Some(before) = before else { return };
        if let Grip::Pressing(target) = grip
            && at.distance(start) > WANDER[usize::from(is_finger)]
        {
            grip = self.begin_drag(target, event.shift_key());
            self.hand.borrow_mut().grip = grip.clone();
        }

        let camera = self.camera.get();
        match (grip, other) {
            (Grip::Panning, Some(other)) => self.look(|camera| {
                camera.pan((at - before) / 2.0);
                camera.zoom(
                    at.distance(other).max(20.0) / before.distance(other).max(20.0),
                    at.midpoint(other),
                );
            }),
            (Grip::Panning, None) => self.look(|camera| camera.pan(at - before)),
            (Grip::Looking, _) => self.look(|camera| camera.drag(at - before)),
            (Grip::Boxing(mut selection), _) => {
                selection.extend(self.scene.borrow().within(&camera, start, at));
                self.select(selection);
            }
            (Grip::Plucking(mass), _) => {
                let rest = self.scene.borrow().positions[mass];
                let shown = camera.world(camera.point(rest) + at - start, rest, camera.wall()) - rest;
                let pull =
                    self.compiled().map(|it| (shown / it.shown_pull).clamp_length_max(OVERREACH) * it.pull);
                self.send(Command::Hold {
                    mass: mass as u32,
                    displacement: pull.unwrap_or_default().as_vec3().into(),
                });
            }
            (Grip::Moving(part, place, origin), _) => {
                self.drag_part(part, place, origin, camera.point(place) + at - start)
            }
            _ => {}
        }
    }

    fn begin_drag(&self, target: Option<Part>, has_shift: bool) -> Grip {
        let tool = self.tool.get_untracked();
        match target {
            None if tool == Tool::Select => {
                Grip::Boxing(if has_shift { self.draft().selection.clone() } else { BTreeSet::new() })
            }
            None if has_shift => Grip::Panning,
            None => Grip::Looking,
            Some(Part::Mass(mass)) if tool.links() => {
                self.hand.borrow_mut().link_from = Some(mass);
                Grip::Linking
            }
            Some(Part::Mass(mass)) if tool == Tool::Pluck && !self.draft().patch.masses[mass].fixed => {
                Grip::Plucking(mass)
            }
            Some(part) => {
                let mut selection = self.draft().selection.clone();
                if selection.insert(part) && !has_shift {
                    selection = [part].into();
                }
                self.select(selection);
                let (scene, mut origin) = (self.scene.borrow(), self.draft().clone());
                // A spring is moved by its ends.
                if let Part::Spring(spring) = part {
                    origin.selection.extend(scene.ends[spring].map(Part::Mass));
                }
                let part = if let Part::Spring(_) = part { Part::Mass(scene.mass_of(part)) } else { part };
                Grip::Moving(part, scene.place(part, &self.camera.get()), origin)
            }
        }
    }

    /// `part` was at `place` in `origin`, and is now wanted at a point of the board.
    fn drag_part(self: &Rc<Self>, part: Part, place: DVec3, origin: Draft, at: Vec2) {
        let (camera, snaps) = (self.camera.get(), self.snaps.get_untracked());
        let mass = self.scene.borrow().positions[self.scene.borrow().mass_of(part)];
        self.is_fitted.set(false);
        self.edit_from(origin, true, |draft| {
            if matches!(part, Part::Mass(_)) {
                let wanted = camera.world(at, place, camera.floor());
                draft.shift(if snaps { camera.snap(wanted) } else { wanted } - place);
            } else {
                let offset = camera.world(at, mass, camera.wall()) - mass;
                let turned = turn(offset, camera.wall(), |angle| {
                    if snaps { (angle / ANGLE_STEP).round() * ANGLE_STEP } else { angle }
                });
                aim(draft, part, mass, turned);
            }
            Ok(())
        });
    }

    fn pointer_up(self: &Rc<Self>, event: PointerEvent) {
        let (at, is_finger) = (self.place_of(&event), event.pointer_type() == "touch");
        let start = {
            let hand = &mut *self.hand.borrow_mut();
            let Some(index) = hand.fingers.iter().position(|(id, _)| *id == event.pointer_id()) else {
                return;
            };
            hand.fingers.remove(index);
            if !hand.fingers.is_empty() {
                return;
            }
            (hand.at, hand.over) = (Some(at).filter(|_| !is_finger), None);
            hand.start
        };
        match self.release() {
            _ if event.type_() != "pointerup" => {}
            Grip::Pressing(target) => {
                self.tap(start, target, event.shift_key() || event.ctrl_key() || event.meta_key())
            }
            Grip::Linking => {
                self.tap(at, self.part_at(at, is_finger), false);
                self.hand.borrow_mut().link_from = None;
            }
            _ => {}
        }
    }
}

/// Changes the angle of `offset` about an axis.
pub fn turn(mut offset: DVec3, axis: usize, change: impl Fn(f64) -> f64) -> DVec3 {
    let (across, up) = ((axis + 1) % 3, (axis + 2) % 3);
    let flat = DVec2::new(offset[across], offset[up]);
    [offset[across], offset[up]] = (DVec2::from_angle(change(flat.to_angle())) * flat.length()).to_array();
    offset
}

/// Stands an exciter or microphone at an offset from its mass.
pub fn aim(draft: &mut Draft, part: Part, mass: DVec3, offset: DVec3) {
    match (part, offset.try_normalize()) {
        (Part::Exciter(index), Some(way)) => {
            *draft.patch_mut().exciters[index].aim_mut().1 = tidy(-way).into()
        }
        (Part::Mic(index), Some(_)) => draft.patch_mut().mics[index].position = tidy(mass + offset).into(),
        _ => {}
    }
}
