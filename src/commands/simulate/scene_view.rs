//! What the plot and the animation share: the map of a scene, its walls, and the look of its balls.

use collide::{Normal, Partner, Vector, Wall};

use super::{setup::NamedScene, trajectories::Trajectories};
use crate::{
    output::{
        Printer,
        plot::{
            canvas::{COLOURS, Canvas, Font, GREY, Pen},
            chart::{Axes, Chart, Trace, axis_label},
            layout::{Area, Point},
            view::View,
        },
    },
    value::{Quantity, escape_controls},
};

pub const WIDTH: f64 = 760.0;
pub const WALL: Pen = Pen::solid("#8a8a8a", 4.0);

/// The least and the greatest height of a map, in pixels.
const HEIGHTS: (f64, f64) = (200.0, 640.0);

/// A point is drawn as large as this, in pixels.
const POINT_RADIUS: f64 = 4.0;

/// A wall is drawn this share of the scene's size beyond what the balls reach.
const OVERHANG: f64 = 0.08;

pub struct SceneView<'a> {
    pub setup: &'a NamedScene,
    pub trajectories: &'a Trajectories,
    pub print: &'a Printer<'a>,
    projection: View,
    /// A 1D scene with gravity stands on end.
    is_upright: bool,
}

impl<'a> SceneView<'a> {
    pub fn new(
        setup: &'a NamedScene,
        trajectories: &'a Trajectories,
        print: &'a Printer<'a>,
    ) -> Self {
        let down = Normal::new(setup.scene.gravity);
        let dimensions = setup.scene.dimensions;
        let vertical = down.or(Normal::new(Vector::z())).unwrap_or(Normal::X);
        let projection = View::of_shapes(&vertical, dimensions);
        Self { setup, trajectories, print, projection, is_upright: dimensions == 1 && down.is_ok() }
    }

    /// A canvas with the scene's id on top, and the area that is left for a chart of this height.
    pub fn canvas(&self, height: f64, footer: f64) -> (Canvas, Area) {
        let top = if self.setup.id.is_some() { 44.0 } else { 10.0 };
        let mut canvas = Canvas::new(WIDTH, top + height + footer);
        if let Some(id) = &self.setup.id {
            canvas.title(id);
        }
        (canvas, Area::new(0.0, top, WIDTH, height))
    }

    /// Draws the axes and the walls, with one scale for all directions.
    pub fn map(&self, footer: f64) -> (Canvas, Area, Axes) {
        let bounds = self.bounds();
        let dimensions = self.setup.scene.dimensions;
        let walls = &self.setup.scene.walls;
        let outlines: Vec<Vec<Vector>> =
            walls.iter().map(|wall| outline(wall, walls, &bounds, dimensions)).collect();
        let mut includes: Vec<Point> =
            outlines.iter().flatten().map(|corner| self.project(corner)).collect();
        for (path, ball) in self.trajectories.paths.iter().zip(&self.setup.scene.balls) {
            let reach = Point::repeat(self.length(ball.radius));
            let centres = path.iter().map(|pose| self.project(&pose.position));
            includes.extend(centres.flat_map(|centre| [centre - reach, centre + reach]));
        }
        let [low, high] = [Point::inf, Point::sup]
            .map(|pick| includes.iter().copied().reduce(|a, b| pick(&a, &b)).unwrap_or_default());
        let height = 110.0 + (WIDTH - 110.0) * (high.y - low.y) / (high.x - low.x);
        let (mut canvas, area) = self.canvas(height.max(HEIGHTS.0).min(HEIGHTS.1), footer);
        let names = match dimensions {
            1 if self.is_upright => ["", "position"],
            1 => ["position", ""],
            _ => self.projection.names,
        };
        let chart = Chart {
            axis_labels: names.map(|name| {
                if name.is_empty() {
                    String::new()
                } else {
                    axis_label(name, self.print.unit(Quantity::Length))
                }
            }),
            series: self.legend(),
            includes: vec![low, high],
            is_map: true,
            y_down: self.print.settings.y_down,
            ..Chart::default()
        };
        let axes = chart.draw(&mut canvas, area);
        for (wall, outline) in walls.iter().zip(outlines).filter(|(_, outline)| !outline.is_empty())
        {
            let mut corners: Vec<Point> =
                outline.iter().map(|corner| self.place(&axes, corner)).collect();
            if dimensions == 3 {
                corners.push(corners[0]);
                canvas.line(&corners, Pen { width: 1.2, ..WALL });
                continue;
            }
            // The line lies behind the surface, so that a ball touches its edge. It is a little longer,
            // to close the corners.
            let inside = outline[0] - wall.normal.get() * (bounds[1] - bounds[0]).amax();
            let behind = (self.place(&axes, &inside) - corners[0]).normalize() * WALL.width / 2.0;
            let centre = corners.iter().sum::<Point>() / corners.len() as f64;
            let closed =
                |corner: &Point| corner + behind + (corner - centre).cap_magnitude(WALL.width);
            canvas.line(&Vec::from_iter(corners.iter().map(closed)), WALL);
        }
        (canvas, area, axes)
    }

    /// The balls by name, if each has a colour of its own.
    pub fn legend(&self) -> Vec<Trace> {
        let balls = self.setup.scene.balls.iter().enumerate();
        let entries = balls
            .take(if self.setup.scene.balls.len() <= COLOURS.len() { COLOURS.len() } else { 0 })
            .map(|(index, _)| {
                let name = escape_controls(self.setup.name(Partner::Ball(index)));
                Trace::legend_entry(name, Pen::solid(self.colour(index), 4.0))
            });
        entries.collect()
    }

    pub fn colour(&self, ball: usize) -> &'static str {
        if self.setup.scene.balls[ball].body.mass.is_infinite() {
            GREY
        } else {
            COLOURS[ball % COLOURS.len()]
        }
    }

    pub fn length(&self, length: f64) -> f64 {
        self.print.converted(length, Quantity::Length)
    }

    fn project(&self, position: &Vector) -> Point {
        let point = self.projection.project(position).map(|part| self.length(part));
        if self.is_upright { point.yx() } else { point }
    }

    pub fn place(&self, axes: &Axes, position: &Vector) -> Point {
        axes.place(&self.project(position))
    }

    /// In pixels.
    pub fn radius(&self, axes: &Axes, ball: usize) -> f64 {
        match self.setup.scene.balls[ball].radius {
            0.0 => POINT_RADIUS,
            radius => (self.length(radius) * axes.pixels_per_unit()).max(0.5),
        }
    }

    pub fn caption(&self, canvas: &mut Canvas, y: f64, text: &str) {
        let slant = if self.setup.scene.dimensions == 3 {
            Some(format!("; {}", self.projection.caption))
        } else {
            None
        };
        let text = format!("{text}{}.", slant.unwrap_or_default());
        canvas.text(Point::new(WIDTH / 2.0, y), &text, Font::NOTE.fitting(&text, WIDTH - 20.0));
    }

    /// The lowest and the highest corner of a box around every path, and some of every wall.
    fn bounds(&self) -> [Vector; 2] {
        let mut bounds = [f64::INFINITY, f64::NEG_INFINITY].map(Vector::repeat);
        let include = |[low, high]: [Vector; 2], point: Vector, reach: f64| {
            [low.inf(&point.add_scalar(-reach)), high.sup(&point.add_scalar(reach))]
        };
        for (path, ball) in self.trajectories.paths.iter().zip(&self.setup.scene.balls) {
            bounds = path
                .iter()
                .fold(bounds, |bounds, pose| include(bounds, pose.position, ball.radius));
        }
        let middle = (bounds[0] + bounds[1]) / 2.0;
        for wall in &self.setup.scene.walls {
            bounds = include(bounds, wall.point, 0.0);
            bounds = include(bounds, middle - wall.normal.get() * wall.distance(&middle), 0.0);
        }
        let margin = OVERHANG * (bounds[1] - bounds[0]).amax();
        [bounds[0].add_scalar(-margin), bounds[1].add_scalar(margin)]
    }
}

/// The part of a wall that is within the bounds and behind no other: a polygon in 3D, else a line.
fn outline(
    wall: &Wall,
    walls: &[Wall],
    [low, high]: &[Vector; 2],
    dimensions: usize,
) -> Vec<Vector> {
    let normal = wall.normal.get();
    let middle = (low + high) / 2.0;
    let size = (high - low).norm();
    let foot = middle - normal * wall.distance(&middle);
    let axis = if dimensions == 3 { normal.iamin() } else { 2 };
    let along = normal.cross(&Vector::ith(axis, 1.0)).normalize() * size;
    let across = if dimensions == 3 { normal.cross(&along) } else { Vector::zeros() };
    let mut corners = vec![
        foot + along + across,
        foot + along - across,
        foot - along - across,
        foot - along + across,
    ];
    for axis in 0..3 {
        corners = clipped(&corners, |corner| corner[axis] - low[axis]);
        corners = clipped(&corners, |corner| high[axis] - corner[axis]);
    }
    walls.iter().fold(corners, |corners, other| {
        clipped(&corners, |corner| other.distance(corner) + 1e-9 * size)
    })
}

/// The part of a convex polygon where `distance` is not negative (Sutherland and Hodgman).
fn clipped(corners: &[Vector], distance: impl Fn(&Vector) -> f64) -> Vec<Vector> {
    let mut kept = Vec::new();
    for (start, end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let from = distance(start);
        let to = distance(end);
        if from >= 0.0 {
            kept.push(*start);
        }
        if (from < 0.0) != (to < 0.0) {
            kept.push(start.lerp(end, from / (from - to)));
        }
    }
    kept
}
