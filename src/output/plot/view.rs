//! The plane that a scenario is drawn in.

use collide::{Normal, Vector, length, nalgebra::Matrix3};

use super::layout::Point;

pub struct View {
    right: Vector,
    up: Vector,
    /// What its axes are called.
    pub names: [&'static str; 2],
    /// How it is seen, for the foot of a picture.
    pub caption: String,
    y_down: bool,
}

/// How far the view of solids is turned about the vertical and raised above the level, in radians.
const AZIMUTH: f64 = 0.5;
const ELEVATION: f64 = 0.35;

impl View {
    /// A coordinate plane if everything lies in one. Otherwise the plane through `normal` that shows
    /// most of the vectors, each group of which is in one unit.
    pub fn showing(normal: &Normal, groups: &[&[Vector]]) -> Self {
        let is_unused = |axis: usize| {
            groups
                .iter()
                .copied()
                .flatten()
                .chain([&normal.get()])
                .all(|vector| vector[axis] == 0.0)
        };
        let flat =
            [(2, [0, 1]), (1, [0, 2]), (0, [1, 2])].into_iter().find(|&(axis, _)| is_unused(axis));
        if let Some((_, axes)) = flat {
            return Self::of_plane(axes);
        }
        let mut spread = Matrix3::zeros();
        for group in groups {
            let scale = group.iter().map(length).fold(f64::MIN_POSITIVE, f64::max);
            spread += group
                .iter()
                .map(|vector| normal.tangential(&(vector / scale)))
                .map(|part| part * part.transpose())
                .sum::<Matrix3<f64>>();
        }
        let widest = spread
            .try_symmetric_eigen(f64::EPSILON, 100)
            .filter(|eigen| eigen.eigenvalues.max() > 1e-20);
        let up = widest.map_or_else(
            || Vector::ith(normal.get().iamin(), 1.0),
            |eigen| eigen.eigenvectors.column(eigen.eigenvalues.imax()).into(),
        );
        Self {
            right: normal.get(),
            up: normal.tangential(&up).normalize(),
            names: ["along the normal", "across the normal"],
            caption: "projected on the plane through the normal that shows most".into(),
            y_down: false,
        }
    }

    /// The xy plane; or in 3D a view from a little above and aside, in which solids look solid.
    /// The axis that points up is z where the normal lies most along it, and otherwise y.
    pub fn of_shapes(normal: &Normal, dimension: usize) -> Self {
        if dimension < 3 {
            return Self::of_plane([0, 1]);
        }
        let (vertical, axis, name) = if normal.get().iamax() == 2 {
            (Vector::z(), "z", "upright (mostly z)")
        } else {
            (Vector::y(), "y", "upright (mostly y)")
        };
        let front = Vector::x().cross(&vertical);
        let right = Vector::x() * AZIMUTH.cos() - front * AZIMUTH.sin();
        let up = vertical * ELEVATION.cos() - right.cross(&vertical) * ELEVATION.sin();
        let caption = format!("seen at a slant, with x to the right and {axis} upright");
        Self { right, up, names: ["across (mostly x)", name], caption, y_down: false }
    }

    fn of_plane(axes: [usize; 2]) -> Self {
        let [right, up] = axes.map(|axis| Vector::ith(axis, 1.0));
        let names = axes.map(|axis| ["x", "y", "z"][axis]);
        Self {
            right,
            up,
            names,
            caption: format!("seen in the {} plane", names.concat()),
            y_down: false,
        }
    }

    /// With `y_down`, what would point up the page points down it.
    pub fn for_screen(self, y_down: bool) -> Self {
        Self { y_down, ..self }
    }

    /// With y upward.
    pub fn project(&self, vector: &Vector) -> Point {
        Point::new(vector.dot(&self.right), vector.dot(&self.up))
    }

    /// In the directions of the page, whose y runs down.
    pub fn on_screen(&self, vector: &Vector) -> Point {
        self.project(vector).component_mul(&Point::new(1.0, if self.y_down { 1.0 } else { -1.0 }))
    }

    /// The part of a spin that the reader sees as counter-clockwise.
    pub fn turning(&self, spin: &Vector) -> f64 {
        spin.dot(&self.right.cross(&self.up)) * if self.y_down { -1.0 } else { 1.0 }
    }
}
