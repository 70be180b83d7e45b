//! A diagram's canvas: its size, its sharpness, and when it is painted.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use glam::{Vec2, vec2};
use js_sys::{Function, Promise};
use leptos::prelude::{document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Event, HtmlCanvasElement};

use super::curve::Curve;
use super::geometry::Rect;
use super::ink::Ink;
use super::pen::Pen;
use crate::browser::dom;

/// Four bytes each. It bounds the memory that pinching in can ask for.
const MOST_PIXELS: f32 = 6e6;
const USUAL_FRAME_SECONDS: f64 = 1.0 / 60.0;
/// Frames this far apart on average make the pen hurry, until the picture is next at rest.
const LATE_SECONDS: f64 = 1.0 / 54.0;

/// A picture that grows is drawn larger on a canvas beyond this size, lines and letters too.
const USUAL_SIZE: Vec2 = vec2(600.0, 440.0);
/// On a canvas lower than this it is drawn a little smaller, so that its panels fit.
const LOW_PIXELS: f32 = 250.0;
const LEAST_ZOOM: f32 = 0.88;
const PAPER_SIZE: Vec2 = vec2(1400.0, 880.0);

pub struct Surface {
    pub canvas: HtmlCanvasElement,
    pub in_view: Cell<bool>,
    /// Whether its picture is [zoomed](Self::zoom) to suit its size.
    pub grows: Cell<bool>,
    /// `None` if the browser has no memory for another canvas.
    pen: RefCell<Option<Pen>>,
    size: Cell<Vec2>,
    on_frame: OnceCell<Function>,
    requested: Cell<bool>,
    /// When the last frame was, if this one follows straight on from it.
    last_frame: Cell<Option<f64>>,
    mean_frame_seconds: Cell<f64>,
    may_hurry: bool,
}

impl Surface {
    /// `may_hurry` is for a busy picture, which is better rough than late.
    pub fn new(may_hurry: bool) -> Option<Rc<Self>> {
        let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
        let pen = canvas.get_context("2d").ok().flatten().map(|context| Pen::new(context.unchecked_into()));
        Some(Rc::new(Self {
            canvas,
            in_view: Cell::new(false),
            grows: Cell::new(false),
            pen: RefCell::new(pen),
            size: Cell::default(),
            on_frame: OnceCell::new(),
            requested: Cell::new(false),
            last_frame: Cell::new(None),
            mean_frame_seconds: Cell::new(USUAL_FRAME_SECONDS),
            may_hurry,
        }))
    }

    /// `frame` is given the seconds since the last one, and returns whether it wants another.
    pub fn start(self: &Rc<Self>, frame: impl Fn(f64) -> bool + 'static) {
        let on_frame = move |surface: &Rc<Self>, milliseconds: wasm_bindgen::JsValue| {
            surface.run_frame(milliseconds.as_f64().unwrap_or(0.0) / 1000.0, &frame);
        };
        _ = self.on_frame.set(dom::callback(dom::bind(self, on_frame)));
        self.repaint_on_changes();
    }

    fn run_frame(&self, now: f64, frame: &dyn Fn(f64) -> bool) {
        self.requested.set(false);
        let seconds = self.last_frame.take().map_or(USUAL_FRAME_SECONDS, |last| now - last);
        // A mean over about a second, in which one long stall counts for little.
        self.mean_frame_seconds.update(|mean| mean + (seconds.min(0.04) - mean) / 60.0);
        if frame(seconds) && self.in_view.get() {
            self.last_frame.set(Some(now));
            self.hurry(true);
            self.request_frame();
        } else if self.hurry(false) {
            // The picture has come to rest in a hurried frame, and is painted again with care.
            self.request_frame();
        }
    }

    /// Follows the canvas's size, the theme, the zoom and the fonts.
    fn repaint_on_changes(self: &Rc<Self>) {
        let measure = |surface: &Rc<Self>| {
            let bounds = surface.canvas.get_bounding_client_rect();
            surface.size.set(vec2(bounds.width() as f32, bounds.height() as f32));
            surface.request_frame();
        };
        dom::on_resize(&self.canvas, dom::thunk(self, measure));
        let recolour = |surface: &Rc<Self>| {
            surface.forget_colours();
            surface.request_frame();
        };
        dom::on_media_change("(prefers-color-scheme: dark)", dom::thunk(self, recolour));
        self.follow_pixel_ratio();
        if let Some(viewport) = dom::property(&window(), "visualViewport") {
            dom::listen(
                viewport.unchecked_ref(),
                "resize",
                dom::bind(self, |surface, _: Event| surface.refresh()),
            );
        }
        dom::listen(
            &self.canvas,
            "contextrestored",
            dom::bind(self, |surface, _: Event| surface.request_frame()),
        );
        if let Some(ready) =
            dom::property(&document(), "fonts").and_then(|fonts| dom::property(&fonts, "ready"))
        {
            let surface = Rc::clone(self);
            spawn_local(async move {
                _ = JsFuture::from(ready.unchecked_into::<Promise>()).await;
                surface.request_frame();
            });
        }
    }

    /// Returns whether the pen was hurried before.
    fn hurry(&self, is_moving: bool) -> bool {
        let mut pen = self.pen.borrow_mut();
        let Some(pen) = pen.as_mut() else { return false };
        if !self.may_hurry {
            return false;
        }
        let is_late = pen.is_hurried || self.mean_frame_seconds.get() > LATE_SECONDS;
        _ = self.canvas.toggle_attribute_with_force("data-hurried", is_moving && is_late);
        std::mem::replace(&mut pen.is_hurried, is_moving && is_late)
    }

    pub fn request_frame(&self) {
        if let Some(on_frame) = self.on_frame.get()
            && !self.requested.replace(true)
        {
            _ = window().request_animation_frame(on_frame);
        }
    }

    /// Wipes the canvas and has `draw` paint it, if it can be painted.
    pub fn paint<T>(&self, draw: impl FnOnce(&Pen, Rect) -> T) -> Option<T> {
        let size = self.size.get();
        if size.min_element() <= 0.0 {
            return None;
        }
        let mut pen = self.pen.borrow_mut();
        let pen = pen.as_mut()?;
        let ratio = self.ratio().min((MOST_PIXELS / size.element_product()).sqrt());
        let zoom = self.zoom();
        pen.begin(&self.canvas, size / zoom, ratio * zoom);
        Some(draw(pen, Rect { corner: Vec2::ZERO, size: size / zoom }))
    }

    /// How many CSS pixels each of the pen's lengths takes.
    pub fn zoom(&self) -> f32 {
        let size = self.size.get();
        match self.grows.get() {
            false => 1.0,
            true if size.y < LOW_PIXELS => LEAST_ZOOM,
            true => (size / USUAL_SIZE).min_element().max(1.0),
        }
    }

    /// The curves that are offered while `paint` runs.
    pub fn survey(&self, paint: impl FnOnce()) -> Vec<Curve> {
        let swap = |curves| self.pen.borrow().as_ref()?.curves.replace(curves);
        swap(Some(Vec::new()));
        paint();
        swap(None).unwrap_or_default()
    }

    /// Has `paint` make a sharp picture for paper, in the colours that the canvas has now. The next frame replaces it.
    pub fn portray(&self, paint: impl FnOnce()) {
        let size = self.size.replace(PAPER_SIZE);
        self.forget_colours();
        paint();
        self.forget_colours();
        self.size.set(size);
    }

    fn forget_colours(&self) {
        if let Some(pen) = self.pen.borrow_mut().as_mut() {
            pen.forget_colours();
        }
    }

    /// Lights up whatever is drawn in an ink.
    pub fn light(&self, ink: Option<Ink>) {
        if let Some(pen) = self.pen.borrow_mut().as_mut() {
            pen.lit = ink;
        }
        self.refresh();
    }

    /// Out of view a rough picture will do. Fifteen sharp ones would take more memory than a phone allows.
    fn ratio(&self) -> f32 {
        if !self.in_view.get() || self.size.get() == PAPER_SIZE {
            return 1.0;
        }
        let pinch = dom::property(&window(), "visualViewport")
            .and_then(|view| dom::property(&view, "scale")?.as_f64());
        (window().device_pixel_ratio() * pinch.unwrap_or(1.0).max(1.0)) as f32
    }

    /// Asks for a frame, if anyone could see it.
    pub fn refresh(&self) {
        if self.in_view.get() {
            self.request_frame();
        }
    }

    /// A query can only say when the ratio stops being what it is, so each change needs a new one.
    fn follow_pixel_ratio(self: &Rc<Self>) {
        let surface = Rc::clone(self);
        let answered = Cell::new(false);
        // The browser writes its own number, which it is sure to read back as the same.
        let ratio = js_sys::Number::from(window().device_pixel_ratio()).to_string_with_radix(10);
        let query = format!("(resolution: {}dppx)", ratio.map(String::from).unwrap_or_default());
        dom::on_media_change(&query, move || {
            if !answered.replace(true) {
                surface.refresh();
                surface.follow_pixel_ratio();
            }
        });
    }
}
