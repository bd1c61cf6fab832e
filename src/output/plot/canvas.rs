//! Lines, shapes and text on an SVG document.

use svg::{
    Document, Node,
    node::element::{Circle, Element, Path, Rectangle, Text},
};
use unicode_width::UnicodeWidthStr;

use super::layout::{Area, Footprint, LabelPlacer, Point, across};
use crate::value::escape_controls;

/// Okabe and Ito's palette, which readers with any kind of colour blindness can tell apart.
pub const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

/// For A and B.
pub const BODY_COLOURS: [&str; 2] = [COLOURS[0], COLOURS[1]];
pub const INK: &str = "#222222";
pub const GREY: &str = "#666666";
pub const RULE: &str = "#dddddd";

pub const FONT_SIZE: f64 = 13.0;

/// A generous mean width of a sans-serif character, in ems.
const CHARACTER_WIDTH: f64 = 0.58;

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: &'static str,
    pub width: f64,
    pub dashed: bool,
}

impl Pen {
    pub const fn solid(colour: &'static str, width: f64) -> Self {
        Self { colour, width, dashed: false }
    }

    pub const fn dashed(colour: &'static str, width: f64) -> Self {
        Self { colour, width, dashed: true }
    }

    fn apply(&self, node: &mut impl Node) {
        node.assign("stroke", self.colour);
        node.assign("stroke-width", self.width);
        if self.dashed {
            node.assign("stroke-dasharray", "5 4");
        }
    }
}

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub colour: &'static str,
    pub bold: bool,
    /// `start`, `middle` or `end`.
    pub anchor: &'static str,
}

impl Font {
    pub const PLAIN: Self = Self { size: FONT_SIZE, colour: INK, bold: false, anchor: "start" };
    pub const HEADING: Self = Self { size: 16.0, bold: true, anchor: "middle", ..Self::PLAIN };
    pub const NOTE: Self = Self { size: 12.0, colour: GREY, bold: false, anchor: "middle" };

    pub fn width(&self, text: &str) -> f64 {
        let ems = text.width() as f64 * CHARACTER_WIDTH;
        ems * self.size * if self.bold { 1.1 } else { 1.0 }
    }

    /// The same font, made smaller if the text would not fit `width`.
    pub fn fitting(self, text: &str, width: f64) -> Self {
        Self { size: self.size * (width / self.width(text)).min(1.0), ..self }
    }
}

pub struct Canvas {
    document: Element,
    width: f64,
}

/// A tenth of a pixel is fine enough, and keeps the file small.
pub(super) fn pixels(value: f64) -> f64 {
    if value.is_finite() { (value * 10.0).round() / 10.0 + 0.0 } else { 0.0 }
}

fn path_data(points: &[Point]) -> String {
    let pairs: Vec<_> =
        points.iter().map(|point| format!("{} {}", pixels(point.x), pixels(point.y))).collect();
    format!("M{}", pairs.join("L"))
}

impl Canvas {
    pub fn new(width: f64, height: f64) -> Self {
        let document = Document::new()
            .set("viewBox", (0.0, 0.0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "Helvetica, Arial, sans-serif")
            .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"));
        Self { document: document.into(), width }
    }

    pub fn finish(self) -> String {
        self.document.to_string() + "\n"
    }

    /// What `draw` adds is cut off at the edge of `area`.
    pub fn clipped(&mut self, area: &Area, draw: impl FnOnce(&mut Self)) {
        let [x, y, width, height] =
            [area.corner.x, area.corner.y, area.size.x, area.size.y].map(pixels);
        let frame =
            Document::new().set("x", x).set("y", y).set("width", width).set("height", height);
        self.within(frame.set("viewBox", (x, y, width, height)).into(), draw);
    }

    /// What `draw` adds goes inside `parent`.
    pub(super) fn within(&mut self, parent: Element, draw: impl FnOnce(&mut Self)) {
        let mut inner = Self { document: parent, width: self.width };
        draw(&mut inner);
        self.document.append(inner.document);
    }

    /// The user's id across the top.
    pub fn title(&mut self, title: &str) {
        const MAX_CHARACTERS: usize = 90;
        let cut = title
            .chars()
            .take(MAX_CHARACTERS)
            .chain((title.chars().count() > MAX_CHARACTERS).then_some('…'))
            .collect::<String>();
        let text = escape_controls(&cut);
        self.text(
            Point::new(self.width / 2.0, 22.0),
            &text,
            Font { size: 18.0, ..Font::HEADING }.fitting(&text, self.width - 40.0),
        );
    }

    pub fn line(&mut self, points: &[Point], pen: Pen) {
        let mut path = Path::new()
            .set("d", path_data(points))
            .set("fill", "none")
            .set("stroke-linejoin", "round");
        pen.apply(&mut path);
        self.document.append(path);
    }

    /// An outline, lightly filled.
    pub fn polygon(&mut self, points: &[Point], pen: Pen) {
        let mut path = Path::new()
            .set("d", path_data(points) + "Z")
            .set("fill", pen.colour)
            .set("fill-opacity", 0.15)
            .set("stroke-linejoin", "round");
        pen.apply(&mut path);
        self.document.append(path);
    }

    pub fn circle(&mut self, centre: Point, radius: f64, pen: Pen) {
        let mut circle = Self::disc(centre, radius, pen.colour).set("fill-opacity", 0.15);
        pen.apply(&mut circle);
        self.document.append(circle);
    }

    pub fn ring(&mut self, centre: Point, radius: f64, pen: Pen) {
        let mut circle = Self::disc(centre, radius, "none");
        pen.apply(&mut circle);
        self.document.append(circle);
    }

    pub fn dot(&mut self, centre: Point, radius: f64, colour: &str) {
        self.document.append(Self::disc(centre, radius, colour));
    }

    fn disc(centre: Point, radius: f64, colour: &str) -> Circle {
        Circle::new()
            .set("cx", pixels(centre.x))
            .set("cy", pixels(centre.y))
            .set("r", pixels(radius))
            .set("fill", colour)
    }

    /// A line whose head ends exactly at its last point.
    pub fn arrow(&mut self, points: &[Point], pen: Pen) {
        let [.., before, tip] = *points else { return };
        let Some(along) = (tip - before).try_normalize(0.0) else { return };
        let reach: f64 = points.windows(2).map(|pair| (pair[1] - pair[0]).norm()).sum();
        let head = (4.0 * pen.width + 2.0).min(reach);
        let base = tip - along * head;
        let shaft: Vec<Point> = points
            .iter()
            .copied()
            .filter(|point| (point - tip).norm() > head)
            .chain([base])
            .collect();
        self.line(&shaft, pen);
        let wing = across(&along) * head * 0.42;
        self.document.append(
            Path::new()
                .set("d", path_data(&[tip, base + wing, base - wing]) + "Z")
                .set("fill", pen.colour),
        );
    }

    /// `at` is half-way up the text.
    pub fn text(&mut self, at: Point, text: &str, font: Font) {
        self.document.append(Self::text_node(at, text, font));
    }

    /// Text that reads upward.
    pub fn upright_text(&mut self, at: Point, text: &str, font: Font) {
        let turn = format!("rotate(-90 {} {})", pixels(at.x), pixels(at.y));
        self.document.append(Self::text_node(at, text, font).set("transform", turn));
    }

    fn text_node(at: Point, text: &str, font: Font) -> Text {
        // XML has no way to write these two, escaped or not.
        let node = Text::new(text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
            .set("x", pixels(at.x))
            .set("y", pixels(at.y + 0.35 * font.size))
            .set("font-size", pixels(font.size))
            .set("fill", font.colour)
            .set("text-anchor", font.anchor);
        if font.bold { node.set("font-weight", "bold") } else { node }
    }

    /// Writes `text` at the first of `spots` that is free, or else on a ring around the first.
    pub fn label(
        &mut self,
        placer: &mut LabelPlacer,
        spots: &[Point],
        clearance: f64,
        text: &str,
        font: Font,
    ) {
        let (radius, Some(&centre)) = (0.55 * font.size, spots.first()) else { return };
        let half = Point::x() * (font.width(text) / 2.0 - radius).max(0.0);
        let ring = (0..48).map(|index| {
            // Above, below, then the sides and corners; and then all again further out.
            let turn = [12, 4, 0, 8, 14, 10, 2, 6, 13, 11, 3, 5, 15, 9, 1, 7][index % 16];
            let (sin, cos) = (f64::from(turn) * std::f64::consts::PI / 8.0).sin_cos();
            let distance = clearance + radius + 3.0 + 12.0 * (index / 16) as f64;
            centre + Point::new(cos * (distance + half.x), sin * distance)
        });
        let candidates = spots
            .iter()
            .copied()
            .chain(ring)
            .map(|at| Footprint { ends: [at - half, at + half], radius });
        if let Some(Footprint { ends: [left, right], .. }) = placer.place(candidates) {
            self.text(left.lerp(&right, 0.5), text, Font { anchor: "middle", ..font });
        }
    }
}
