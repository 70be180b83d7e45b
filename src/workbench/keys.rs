//! Editing by keyboard. The letters play notes, so no shortcut is a bare letter.

use std::rc::Rc;

use glam::Vec2;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent};

use super::Bench;
use super::draft::{Part, all_parts};
use super::gestures::{ANGLE_STEP, aim, turn};
use super::numbers::significant;
use super::tools::TOOLS;
use super::view::focus_board;
use crate::browser::dom;

const LOOK_PIXELS: f32 = 30.0;
pub const ZOOM_STEP: f32 = 1.4;

pub fn listen(bench: &Rc<Bench>) {
    dom::listen(
        &window(),
        "keydown",
        dom::bind(bench, |bench, event: KeyboardEvent| {
            let is_handled = match dom::aimed_within(&event, "input[type=text]") {
                Some(field) => bench.field_key(&event, &field.unchecked_into()),
                None => {
                    bench.shortcut(&event)
                        || (dom::aimed_within(&event, ".board").is_some() && bench.board_key(&event))
                }
            };
            if is_handled {
                event.prevent_default();
            }
        }),
    );
}

fn key_of(event: &KeyboardEvent, name: &str) -> String {
    dom::property(event, name).and_then(|key| key.as_string()).unwrap_or_default()
}

impl Bench {
    /// Those that work wherever the focus is.
    fn shortcut(self: &Rc<Self>, event: &KeyboardEvent) -> bool {
        // By the letter, or on a layout with no Latin letters by the position.
        let key = Some(key_of(event, "key"))
            .filter(|key| key.is_ascii())
            .unwrap_or_else(|| key_of(event, "code").replace("Key", ""));
        let has_selection = !self.draft().selection.is_empty();
        match (key.to_ascii_lowercase().as_str(), event.ctrl_key() || event.meta_key()) {
            _ if event.alt_key() => return false,
            ("z", true) => self.step_history(!event.shift_key()),
            ("y", true) => self.step_history(false),
            ("s", true) => self.save_file(),
            ("a", true) => self.select_all(),
            ("d", true) if has_selection => self.duplicate(),
            ("delete" | "backspace", false) if has_selection => self.delete(),
            _ => return false,
        }
        true
    }

    /// Enter keeps what was typed and Escape drops it. Both give the letters back to the piano.
    fn field_key(self: &Rc<Self>, event: &KeyboardEvent, field: &HtmlInputElement) -> bool {
        let key = key_of(event, "key");
        let is_saving = key == "s" && (event.ctrl_key() || event.meta_key());
        if event.is_composing() || !(is_saving || key == "Enter" || key == "Escape") {
            return false;
        }
        field
            .get_attribute("data-shown")
            .filter(|_| key == "Escape")
            .into_iter()
            .for_each(|shown| field.set_value(&shown));
        focus_board();
        !is_saving || self.shortcut(event)
    }

    fn board_key(self: &Rc<Self>, event: &KeyboardEvent) -> bool {
        let (key, camera) = (key_of(event, "key"), self.camera.get());
        let at = self.hand.borrow().at.unwrap_or(camera.size / 2.0);
        let arrows = [
            ("ArrowLeft", Vec2::NEG_X),
            ("ArrowRight", Vec2::X),
            ("ArrowUp", Vec2::NEG_Y),
            ("ArrowDown", Vec2::Y),
        ];
        let digit = key_of(event, "code").strip_prefix("Digit").and_then(|digit| digit.parse::<usize>().ok());
        match (key.as_str(), arrows.into_iter().find(|(name, _)| *name == key)) {
            _ if event.ctrl_key() || event.meta_key() => return false,
            (_, Some((_, way))) if event.alt_key() => self.look(|camera| camera.drag(-LOOK_PIXELS * way)),
            (_, Some((_, way))) if event.shift_key() => self.nudge(way),
            (_, Some((_, way))) => {
                let at = camera.point(self.landing(at) + camera.stride(way));
                self.put_cursor(
                    at,
                    self.scene.borrow().hit(&camera, at, 8.0, |part| self.tool.get_untracked().wants(part)),
                );
            }
            ("." | "PageDown", _) => self.visit(1),
            ("," | "PageUp", _) => self.visit(-1),
            ("Enter" | " ", _) if event.repeat() => {}
            ("Enter" | " ", _) => {
                let over = self.hand.borrow().over;
                self.tap(at, over.or(self.part_at(at, false)), event.shift_key());
                let hand = &mut *self.hand.borrow_mut();
                (hand.at, hand.is_keyboard) = (Some(at), true);
            }
            ("Escape", _) => {
                self.let_go();
                self.select(Default::default());
            }
            ("+" | "=", _) => self.look(|camera| camera.zoom(ZOOM_STEP, at)),
            ("-", _) => self.look(|camera| camera.zoom(1.0 / ZOOM_STEP, at)),
            ("Home", _) => self.fit(),
            _ => {
                let Some(digit) = digit else { return false };
                let (tool, name, ..) = TOOLS[(digit + 9) % 10];
                self.choose_tool(tool);
                let over = self.part_at(at, false);
                self.hand.borrow_mut().over = over;
                self.announcer.offer(format!("{name} tool"));
            }
        }
        true
    }

    /// Keeps the cursor on the board, and says what is under it.
    fn put_cursor(&self, at: Vec2, over: Option<Part>) {
        let kept = at.max(Vec2::splat(LOOK_PIXELS)).min(self.camera.get().size - LOOK_PIXELS);
        if kept != at {
            self.look(|camera| camera.pan(kept - at));
        }
        let place =
            over.map_or(self.landing(kept), |part| self.scene.borrow().place(part, &self.camera.get()));
        let name = over.map_or("Empty".into(), |part| self.scene.borrow().name(part));
        self.announcer.offer(format!("{name}, at {} metres", place.to_array().map(significant).join(", ")));
        let hand = &mut *self.hand.borrow_mut();
        (hand.at, hand.over, hand.is_keyboard) = (Some(kept), over, true);
        self.board.refresh();
    }

    /// Goes through the parts that the tool can use.
    fn visit(&self, by: isize) {
        let parts: Vec<Part> =
            all_parts(&self.draft().patch).filter(|&part| self.tool.get_untracked().wants(part)).collect();
        let here = self.hand.borrow().over.or(self.draft().selection.first().copied());
        let index =
            parts.iter().position(|&part| Some(part) == here).map_or(by.min(0), |index| index as isize + by);
        if let Some(&part) = parts.get(index.rem_euclid(parts.len().max(1) as isize) as usize) {
            let at = self.scene.borrow().point(part, &self.camera.get());
            self.put_cursor(at, Some(part));
        }
    }

    /// Moves the selection one step, or turns a lone exciter or microphone about its mass.
    fn nudge(self: &Rc<Self>, way: Vec2) {
        let (camera, selection) = (self.camera.get(), self.draft().selection.clone());
        let Some(&first) = selection.first() else { return };
        let (mass, place) = {
            let scene = self.scene.borrow();
            (scene.positions[scene.mass_of(first)], scene.place(first, &camera))
        };
        self.edit(|draft| {
            if selection.len() == 1 && matches!(first, Part::Exciter(_) | Part::Mic(_)) {
                let step = ANGLE_STEP * f64::from(-way.x - way.y);
                aim(draft, first, mass, turn(place - mass, camera.wall(), |angle| angle + step));
            } else {
                for part in &selection {
                    if let Part::Spring(spring) = part {
                        draft.selection.extend(self.scene.borrow().ends[*spring].map(Part::Mass));
                    }
                }
                draft.shift(camera.stride(way) * if self.snaps.get_untracked() { 1.0 } else { 0.2 });
            }
            Ok(())
        });
        let at = self.scene.borrow().point(first, &camera);
        self.put_cursor(at, Some(first));
    }
}
