//! The plane that a scenario is drawn in.

use collide::{Normal, Vector, length, nalgebra::Matrix3};

use super::layout::Point;

pub struct View {
    right: Vector,
    up: Vector,
    /// What its axes are called.
    pub names: [&'static str; 2],
}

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
            let [right, up] = axes.map(|axis| Vector::ith(axis, 1.0));
            return Self { right, up, names: axes.map(|axis| ["x", "y", "z"][axis]) };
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
        }
    }

    /// With y upward.
    pub fn project(&self, vector: &Vector) -> Point {
        Point::new(vector.dot(&self.right), vector.dot(&self.up))
    }

    /// With y downward.
    pub fn on_screen(&self, vector: &Vector) -> Point {
        self.project(vector).component_mul(&Point::new(1.0, -1.0))
    }

    /// The part of a spin that the reader sees as counter-clockwise.
    pub fn turning(&self, spin: &Vector) -> f64 {
        spin.dot(&self.right.cross(&self.up))
    }

    pub fn caption(&self) -> String {
        match self.names {
            [right @ ("x" | "y"), up] => format!("seen in the {right}{up} plane"),
            _ => "projected on the plane through the normal that shows most".into(),
        }
    }
}
