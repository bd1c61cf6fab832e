//! Geometry in pixels, and the search for a free place for a label or an arrow.

use collide::nalgebra::Vector2;

/// x runs right and y runs down.
pub type Point = Vector2<f64>;

#[derive(Clone, Copy)]
pub struct Area {
    pub corner: Point,
    pub size: Point,
}

impl Area {
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { corner: Point::new(x, y), size: Point::new(width, height) }
    }

    /// The point at these fractions of the width and height.
    pub fn at(&self, x: f64, y: f64) -> Point {
        self.corner + self.size.component_mul(&Point::new(x, y))
    }

    pub fn contains(&self, point: &Point) -> bool {
        let inside = point - self.corner;
        (0.0..=self.size.x).contains(&inside.x) && (0.0..=self.size.y).contains(&inside.y)
    }
}

/// The space that something drawn takes: every point within `radius` of a line segment.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub ends: [Point; 2],
    pub radius: f64,
}

impl Footprint {
    fn distance(&self, point: &Point) -> f64 {
        let [start, end] = self.ends;
        let along = (point - start).dot(&(end - start)) / (end - start).norm_squared();
        let along = if start == end { 0.0 } else { along.clamp(0.0, 1.0) };
        (point - start.lerp(&end, along)).norm() - self.radius
    }
}

/// What has been drawn in an area, so that what comes next can keep clear of it.
pub struct LabelPlacer {
    pub area: Area,
    pub taken: Vec<Footprint>,
}

impl LabelPlacer {
    /// The candidate that overlaps least; on a tie, the first.
    pub fn place(&mut self, candidates: impl IntoIterator<Item = Footprint>) -> Option<Footprint> {
        const SAMPLES: u32 = 12;
        let overlap = |candidate: &Footprint| -> u32 {
            let points = (0..=SAMPLES).map(|step| {
                candidate.ends[0].lerp(&candidate.ends[1], f64::from(step) / f64::from(SAMPLES))
            });
            let margin = Point::repeat(candidate.radius);
            let is_inside = |point: &Point| {
                self.area.contains(&(point + margin)) && self.area.contains(&(point - margin))
            };
            let hits = |point: &Point| {
                self.taken.iter().filter(|taken| taken.distance(point) < candidate.radius).count()
                    as u32
            };
            points.map(|point| hits(&point) + if is_inside(&point) { 0 } else { 10 }).sum()
        };
        let best = candidates.into_iter().min_by_key(overlap)?;
        self.taken.push(best);
        Some(best)
    }
}

/// The direction turned by a right angle.
pub fn across(direction: &Point) -> Point {
    Point::new(direction.y, -direction.x)
}
