//! Drawing on a canvas in the page's colours.

use std::cell::RefCell;
use std::f64::consts::TAU;

use glam::{Vec2, vec2};
use js_sys::Array;
use leptos::prelude::window;
use wasm_bindgen::JsValue;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::curve::Curve;
use super::geometry::Rect;
use super::ink::{Ink, NAMES, Paint};

/// While one ink is lit, the others keep this much of their opacity.
const DIMMED: f32 = 0.25;
const GLOW_PIXELS: f32 = 9.0;
const FONT: &str = "500 14px 'Sproing Sans', system-ui, sans-serif";

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub struct Pen {
    pub(super) context: CanvasRenderingContext2d,
    pub(super) colours: Vec<String>,
    /// The width of one of the canvas's own pixels.
    pub(super) hairline: f32,
    /// Whether to trade finish for speed.
    pub is_hurried: bool,
    /// Whatever is drawn in this ink glows, and the rest is dimmed.
    pub(super) lit: Option<Ink>,
    /// What the plots have offered, during a frame that is drawn for their data.
    pub(super) curves: RefCell<Option<Vec<Curve>>>,
}

impl Pen {
    pub fn new(context: CanvasRenderingContext2d) -> Self {
        Self {
            context,
            colours: Vec::new(),
            hairline: 1.0,
            is_hurried: false,
            lit: None,
            curves: RefCell::default(),
        }
    }

    pub fn forget_colours(&mut self) {
        self.colours.clear();
    }

    /// Wipes the canvas, and gives it `ratio` of its pixels to each CSS pixel of `size`.
    pub fn begin(&mut self, canvas: &HtmlCanvasElement, size: Vec2, ratio: f32) {
        if self.colours.is_empty() {
            let style = window().get_computed_style(canvas).ok().flatten();
            let colour = |name| style.as_ref()?.get_property_value(&format!("--{name}")).ok();
            self.colours = NAMES.iter().map(|name| colour(name).unwrap_or_default()).collect();
        }
        let pixels = (size * ratio).round().max(Vec2::ONE);
        if (canvas.width(), canvas.height()) != (pixels.x as u32, pixels.y as u32) {
            canvas.set_width(pixels.x as u32);
            canvas.set_height(pixels.y as u32);
        }
        self.hairline = 0.99 / ratio;
        let context = &self.context;
        let scale = (pixels / size).as_dvec2();
        _ = context.set_transform(scale.x, 0.0, 0.0, scale.y, 0.0, 0.0);
        context.clear_rect(0.0, 0.0, size.x.into(), size.y.into());
        context.set_shadow_blur(0.0);
        context.set_line_cap("round");
        context.set_font(FONT);
        context.set_text_baseline("middle");
    }

    /// Offers the data behind a plot. `points` is run through only if someone wants them.
    pub fn offer(&self, axes: [&'static str; 2], area: Rect, points: &mut dyn Iterator<Item = [Vec2; 2]>) {
        if let Some(curves) = &mut *self.curves.borrow_mut() {
            curves.push(Curve { axes, area, points: points.collect() });
        }
    }

    pub fn line(&self, points: &[Vec2], width: f32, paint: impl Into<Paint>) {
        self.context.begin_path();
        self.trace(points);
        self.stroke(width, paint.into());
    }

    /// Several lines in one stroke, so that where they cross is no darker.
    pub fn lines<'a>(&self, lines: impl Iterator<Item = &'a [Vec2]>, width: f32, paint: impl Into<Paint>) {
        self.context.begin_path();
        for points in lines {
            self.trace(points);
        }
        self.stroke(width, paint.into());
    }

    pub fn dashed(&self, points: &[Vec2], width: f32, paint: impl Into<Paint>) {
        _ = self.context.set_line_dash(&Array::of2(&JsValue::from(3), &JsValue::from(5)));
        self.line(points, width, paint);
        _ = self.context.set_line_dash(&Array::new());
    }

    pub fn shape(&self, points: &[Vec2], paint: impl Into<Paint>) {
        self.context.begin_path();
        self.trace(points);
        self.fill(paint.into());
    }

    /// All that any of these convex shapes of four corners covers, in one even tint.
    pub fn cover(&self, shapes: &[[Vec2; 4]], paint: impl Into<Paint>) {
        self.context.begin_path();
        // They are all wound the same way, or where two overlap they would leave a hole.
        for &[a, b, c, d] in shapes {
            self.trace(&if (c - a).perp_dot(d - b) > 0.0 { [a, b, c, d] } else { [d, c, b, a] });
        }
        self.fill(paint.into());
    }

    pub fn disc(&self, centre: Vec2, radius: f32, paint: impl Into<Paint>) {
        self.circle(centre, radius);
        self.fill(paint.into());
    }

    pub fn ring(&self, centre: Vec2, radius: f32, width: f32, paint: impl Into<Paint>) {
        self.circle(centre, radius);
        self.stroke(width, paint.into());
    }

    /// A mass, lit from the upper left.
    pub fn ball(&self, centre: Vec2, radius: f32, opacity: f32) {
        let lit = (centre - radius * vec2(0.35, 0.4)).as_dvec2();
        let middle = (centre - radius * 0.1).as_dvec2();
        let reach = f64::from(radius);
        let Ok(shading) =
            self.context.create_radial_gradient(lit.x, lit.y, 0.05 * reach, middle.x, middle.y, 1.15 * reach)
        else {
            return;
        };
        for (stop, ink) in [(0.0, Ink::MassLight), (0.5, Ink::Mass), (1.0, Ink::MassDark)] {
            _ = shading.add_color_stop(stop, &self.colours[ink as usize]);
        }
        self.circle(centre, radius);
        self.set_strength(Ink::Mass.faded(opacity));
        self.context.set_fill_style_canvas_gradient(&shading);
        self.context.fill();
    }

    pub fn rounded(&self, rect: Rect, radius: f32, paint: impl Into<Paint>) {
        let radius = radius.min(rect.size.min_element() / 2.0).max(0.0);
        let corners = [(1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0), (1.0, 0.0)]
            .map(|(x, y)| rect.at(x, y).as_dvec2());
        self.context.begin_path();
        self.trace(&[rect.at(0.5, 0.0)]);
        for side in corners.windows(2) {
            _ = self.context.arc_to(side[0].x, side[0].y, side[1].x, side[1].y, radius.into());
        }
        self.fill(paint.into());
    }

    /// `at` is level with the middle of the letters.
    pub fn text(&self, words: &str, at: Vec2, align: Align, ink: Ink) {
        self.context.set_text_align(match align {
            Align::Left => "left",
            Align::Centre => "center",
            Align::Right => "right",
        });
        self.set_strength(ink.into());
        self.context.set_fill_style_str(&self.colours[ink as usize]);
        _ = self.context.fill_text(words, at.x.into(), at.y.into());
    }

    /// Draws with the origin moved to `origin` and the x axis turned to `direction`.
    pub fn turned(&self, origin: Vec2, direction: Vec2, draw: impl FnOnce()) {
        let origin = origin.as_dvec2();
        let way = direction.normalize_or(Vec2::X).as_dvec2();
        self.context.save();
        _ = self.context.transform(way.x, way.y, -way.y, way.x, origin.x, origin.y);
        draw();
        self.context.restore();
    }

    fn circle(&self, centre: Vec2, radius: f32) {
        self.context.begin_path();
        _ = self.context.arc(centre.x.into(), centre.y.into(), radius.max(0.0).into(), 0.0, TAU);
    }

    pub(super) fn trace(&self, points: &[Vec2]) {
        if let Some((first, others)) = points.split_first() {
            self.context.move_to(first.x.into(), first.y.into());
            for point in others {
                self.context.line_to(point.x.into(), point.y.into());
            }
        }
    }

    pub(super) fn set_strength(&self, Paint { ink, mut opacity }: Paint) {
        if let Some(lit) = self.lit {
            let is_lit = ink.idea() == lit;
            let is_ground = matches!(ink, Ink::Card | Ink::Pane | Ink::Rule);
            if !is_lit && !is_ground {
                opacity *= DIMMED;
            }
            self.context.set_shadow_color(&self.colours[lit as usize]);
            self.context.set_shadow_blur(if is_lit { (GLOW_PIXELS / self.hairline).into() } else { 0.0 });
        }
        self.context.set_global_alpha(opacity.clamp(0.0, 1.0).into());
    }

    fn stroke(&self, width: f32, paint: Paint) {
        self.set_strength(paint);
        self.context.set_stroke_style_str(&self.colours[paint.ink as usize]);
        // A line of one pixel is painted directly. Any wider, and its outline must be found and filled.
        let drawn_width = if self.is_hurried && width <= 2.0 { self.hairline } else { width };
        self.context.set_line_width(drawn_width.into());
        // Round joins are slow to paint, and in a thin line nobody can see them.
        self.context.set_line_join(if width > 2.0 { "round" } else { "bevel" });
        self.context.stroke();
    }

    pub(super) fn fill(&self, paint: Paint) {
        self.set_strength(paint);
        self.context.set_fill_style_str(&self.colours[paint.ink as usize]);
        self.context.fill();
    }
}
