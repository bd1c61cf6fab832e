//! The time axis that the charts of `closing` share.

use crate::{
    output::{
        Printer,
        plot::{
            canvas::{COLOURS, INK, Pen},
            chart::{Chart, Trace, axis_label},
            layout::Point,
        },
    },
    value::Quantity as Q,
};

/// The colour of what marks the first touch.
pub const TOUCH: &str = COLOURS[2];

const SAMPLES: u32 = 240;
const CURVE: Pen = Pen::solid(INK, 2.0);

/// Its methods take times as seconds `ahead` of `start`.
pub struct Timeline<'a> {
    print: &'a Printer<'a>,
    start: f64,
    /// How far ahead it shows.
    pub horizon: f64,
}

impl<'a> Timeline<'a> {
    /// A horizon that is 0 or not finite becomes 1.
    pub fn new(print: &'a Printer<'a>, start: f64, horizon: f64) -> Self {
        Self { print, start, horizon: if horizon.is_normal() { horizon } else { 1.0 } }
    }

    pub fn point(&self, ahead: f64, value: f64, quantity: Q) -> Point {
        Point::new(
            self.print.converted(self.start + ahead, Q::Time),
            self.print.converted(value, quantity),
        )
    }

    pub fn moment(&self, ahead: f64) -> String {
        format!("t = {}", self.print.number(self.start + ahead, Q::Time))
    }

    pub fn axis_labels(&self, name: &str, quantity: Q) -> [String; 2] {
        [("time", Q::Time), (name, quantity)]
            .map(|(name, of)| axis_label(name, self.print.unit(of)))
    }

    /// A chart of `value` against time, without the times at which it has none.
    pub fn chart(&self, name: &str, quantity: Q, value: impl Fn(f64) -> Option<f64>) -> Chart {
        let times = (0..=SAMPLES).map(|step| self.horizon * f64::from(step) / f64::from(SAMPLES));
        let points =
            times.filter_map(|ahead| Some(self.point(ahead, value(ahead)?, quantity))).collect();
        Chart {
            axis_labels: self.axis_labels(name, quantity),
            series: vec![Trace { label: String::new(), pen: CURVE, points }],
            includes: vec![self.point(0.0, 0.0, quantity)],
            ..Chart::default()
        }
    }
}
