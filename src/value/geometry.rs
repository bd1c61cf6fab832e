//! The ways to write a shape, an orientation and a list of points. JSON is one of them, so
//! `box 2x1`, `{"box": [2, 1]}` and Python's `{'box': [2, 1]}` are read by the same rules.

use collide::{
    Vector,
    nalgebra::{Quaternion, UnitQuaternion},
};
use enumset::EnumSet;

use super::{
    data::{Parsed, Value},
    decimal::Decimal,
    error::{InputError, Result},
    expression::evaluated,
    kind::{Bounds, Kind},
    logged_shape::LoggedShape,
    name::nearest,
    notation::Notation,
    phrase::{listed, quoted},
    quantity::Quantity,
    scalar::starts_like_number,
    unit::Unit,
    vector::axes,
};

pub const BALL: &str = "ball";
pub const PLANE: &str = "plane";

/// Each shape's name, what follows it, and an example.
#[rustfmt::skip]
pub const SHAPES: [(&str, Measures, &str); 7] = [
    (BALL, Measures::Sizes(&[1]), "its radius, as in ball 0.5"),
    ("box", Measures::Sizes(&[2, 3]), "its full sizes, as in box 2x1, or box 2x1x3 in 3D"),
    ("capsule", Measures::Sizes(&[2]), "the length between its centres and its radius, as in capsule 1.2,0.3"),
    ("rod", Measures::Sizes(&[1]), "its length, as in rod 2"),
    ("polygon", Measures::Points(2), "its corners in 2D, as in polygon 0,0 1,0 0,1; in 3D use hull"),
    ("hull", Measures::Points(3), "its corners in 3D, as in hull 0,0,0 1,0,0 0,1,0 0,0,1; in 2D use polygon"),
    (PLANE, Measures::Sizes(&[0]), "nothing more: its body's position and angle or orientation place it"),
];

/// What other programs call shapes, and what to write here.
const FOREIGN_SHAPES: [(&[&str], &str); 4] = [
    (&["sphere", "circle", "disc", "disk"], "ball"),
    (&["rect", "rectangle", "square", "cube", "cuboid", "aabb", "obb"], "box"),
    (&["segment", "line"], "rod"),
    (&["triangle", "poly", "convex", "cylinder", "cone", "ellipse", "mesh"], "polygon or hull"),
];

/// The names of a quaternion's numbers, in the order that a value keeps them.
pub const QUATERNION: [&str; 4] = ["w", "x", "y", "z"];

const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];

#[derive(Clone, Copy)]
pub enum Measures {
    /// One of these counts of lengths.
    Sizes(&'static [usize]),
    /// Points with this many components.
    Points(usize),
}

/// Parses a vector or a number of some kind and quantity, whose bare numbers have this unit.
pub type ParseItem = fn(&str, (Kind, Quantity, Option<Unit>), Decimal) -> Result<Parsed>;

pub struct GeometryParser {
    pub parse_item: ParseItem,
    /// Of lengths that have none of their own.
    pub unit: Option<Unit>,
    pub decimal: Decimal,
    pub notation: EnumSet<Notation>,
}

impl GeometryParser {
    pub fn parse(mut self, kind: Kind, text: &str) -> Result<Parsed> {
        if text.starts_with(['{', '[']) && !text.contains(';') {
            self.decimal = Decimal::Point;
        }
        let text = plain(text);
        let value = match kind {
            Kind::Shape => match LoggedShape::parse(&text)? {
                Some(LoggedShape { text, scale }) => scaled(&self.shape(&text)?, scale),
                None => self.shape(&text)?,
            },
            Kind::Orientation => self.orientation(&text)?,
            _ => self.points(&text)?,
        };
        Ok(Parsed { value, notation: self.notation })
    }

    /// A plane is its name, and so is a ball that leaves its size to the body's radius. Any other
    /// shape is a list of its name and its measures.
    fn shape(&mut self, text: &str) -> Result<Value> {
        let (name, rest) = split_name(text);
        if rest.is_empty() && foreign_shape(&name).unwrap_or(&name) == BALL {
            return Ok(Value::Word(BALL));
        }
        let &(name, measures, form) =
            SHAPES.iter().find(|shape| shape.0 == name).ok_or_else(|| not_a_shape(&name, text))?;
        let wrong_form = |hint: &str| {
            InputError::new(format!("{} does not fit; a {name} takes {form}{hint}", quoted(text)))
        };
        let measures = match measures {
            _ if name == PLANE && rest.is_empty() => return Ok(Value::Word(name)),
            _ if name == PLANE => return Err(wrong_form("")),
            _ if rest.is_empty() => return Err(wrong_form("; in a shell, quote the whole shape")),
            Measures::Sizes(counts) => {
                let bare = self
                    .without_shared_unit(rest)?
                    .trim_start_matches(OPENING)
                    .trim_end_matches(CLOSING);
                let has_decimal_commas = self.decimal == Decimal::Comma && !bare.contains('.');
                let items = split_sizes(bare, has_decimal_commas || counts == [1]);
                if !counts.contains(&items.len()) {
                    return Err(wrong_form(if has_decimal_commas && counts != [1] {
                        "; beside decimal commas, put x between the sizes"
                    } else {
                        ""
                    }));
                }
                let sizes =
                    items.iter().map(|item| self.number(item, Quantity::Length).map(Value::Number));
                match &sizes.collect::<Result<Vec<_>>>()?[..] {
                    [size] => size.clone(),
                    sizes => Value::List(sizes.into()),
                }
            }
            Measures::Points(dimension) => match self.points(rest)? {
                Value::List(points)
                    if points.iter().all(|point| point.parts() == axes(dimension)) =>
                {
                    Value::List(points)
                }
                _ => return Err(wrong_form("")),
            },
        };
        Ok(Value::List([Value::Word(name), measures].into()))
    }

    /// A list of vectors that all have two components, or all three.
    fn points(&mut self, text: &str) -> Result<Value> {
        let wrong_form = || {
            InputError::new(format!(
                "{} is not a list of points; give each the same two or three components, as in 0,0 1,0 or [[0, 0], [1, 0]]",
                quoted(text)
            ))
        };
        let items = split_points(self.without_shared_unit(text)?).ok_or_else(wrong_form)?;
        let points = items.iter().map(|item| self.item(item, Kind::Vector, Quantity::Length));
        let points = points.collect::<Result<Vec<_>>>()?;
        let all_have = |dimension| points.iter().all(|point| point.parts() == axes(dimension));
        if !points.is_empty() && (all_have(2) || all_have(3)) {
            Ok(Value::List(points.into()))
        } else {
            Err(wrong_form())
        }
    }

    /// A list of the numbers of a quaternion, which is not zero.
    fn orientation(&mut self, text: &str) -> Result<Value> {
        let text = text.to_lowercase();
        let quaternion = match text.split_once(" about ").or_else(|| text.split_once(" around ")) {
            Some((angle, axis)) => {
                let plain = evaluated(angle, self.decimal, true)?;
                let angle =
                    self.number(plain.as_deref().unwrap_or(angle), Quantity::Angle)?.to_radians();
                let is_bare = !self.notation.contains(Notation::AngleUnit);
                let axis = collide::Normal::new(self.axis(axis.trim())?).or(Err(
                    "the axis has no length; give its direction, as in 30 deg about 0,0,1",
                ))?;
                if is_bare {
                    self.notation |= Notation::BareTurn;
                }
                UnitQuaternion::from_scaled_axis(axis.get() * angle).into_inner()
            }
            None => self.quaternion(&text)?,
        };
        if quaternion.coords.amax() == 0.0 {
            return Err("a quaternion of zeros is no orientation; write w=1 x=0 y=0 z=0 for a body that is not turned".into());
        }
        Ok(Value::List(
            [quaternion.w, quaternion.i, quaternion.j, quaternion.k].map(Value::Number).into(),
        ))
    }

    fn axis(&mut self, text: &str) -> Result<Vector> {
        let text = if text.len() == 1 {
            text.replace('x', "i").replace('y', "j").replace('z', "0i+k")
        } else {
            text.into()
        };
        match self.item(&text, Kind::Vector, Quantity::Ratio)? {
            Value::Vector(parts)
                if parts.given() == axes(3) || self.notation.contains(Notation::UnitVectors) =>
            {
                self.notation = EnumSet::empty();
                Ok(parts.cartesian())
            }
            _ => Err("the axis needs three components, as in 30 deg about 0,0,1".into()),
        }
    }

    fn quaternion(&mut self, text: &str) -> Result<Quaternion<f64>> {
        let inside = text.split_once(OPENING).map_or(text, |(_, inside)| inside);
        let words: Vec<&str> = inside
            .split([' ', '=', ':', ';', ')', ']', '}'])
            .flat_map(|word| word.split(|c| c == ',' && self.decimal != Decimal::Comma))
            .map(|word| word.trim_end_matches(','))
            .filter(|word| !word.is_empty())
            .collect();
        if let [first, second, third, fourth] = words[..]
            && words.iter().all(|word| starts_like_number(word))
        {
            let mut number = |word: &str| self.number(word, Quantity::Ratio);
            let as_written =
                Quaternion::new(number(first)?, number(second)?, number(third)?, number(fourth)?);
            self.notation = Notation::BareQuaternion.into();
            return Ok(as_written);
        }
        let mut number = |name: &str| match words
            .chunks(2)
            .find(|pair| pair[0].trim_start_matches('_') == name)
        {
            Some([_, number]) if words.len() == 8 => self.number(number, Quantity::Ratio),
            _ => Err(InputError::new(format!(
                "{} is not an orientation; write it as 30 deg about 0,0,1, or as the quaternion w=1 x=0 y=0 z=0",
                quoted(text)
            ))),
        };
        let [w, x, y, z] = QUATERNION;
        let quaternion = Quaternion::new(number(w)?, number(x)?, number(y)?, number(z)?);
        self.notation = EnumSet::empty();
        Ok(quaternion)
    }

    /// A unit at the end is that of every length that has none.
    fn without_shared_unit<'t>(&mut self, text: &'t str) -> Result<&'t str> {
        let (text, unit) = split_unit(text);
        if !unit.is_empty() {
            self.unit = Some(Unit::of(Quantity::Length, unit)?);
        }
        Ok(text)
    }

    fn number(&mut self, text: &str, quantity: Quantity) -> Result<f64> {
        Ok(self.item(text, Kind::Number(Bounds::Any), quantity)?.as_number().unwrap_or_default())
    }

    fn item(&mut self, text: &str, kind: Kind, quantity: Quantity) -> Result<Value> {
        let unit = self.unit.filter(|unit| unit.quantity == quantity);
        let Parsed { value, notation } =
            (self.parse_item)(text, (kind, quantity, unit), self.decimal)?;
        if notation.contains(Notation::Unknown) {
            return Err("\"?\" cannot stand for a part of this value; give a number".into());
        }
        self.notation |= notation
            - Notation::MaybeSeveral
            - Notation::MaybeGrouped
            - Notation::MaybeGroupedDecimal;
        Ok(value)
    }
}

fn scaled(value: &Value, scale: f64) -> Value {
    match value {
        Value::Number(number) => Value::Number(number * scale),
        Value::List(items) => Value::List(items.iter().map(|item| scaled(item, scale)).collect()),
        other => other.clone(),
    }
}

/// Without quotes, and with every kind of space as the ordinary one.
fn plain(text: &str) -> String {
    text.trim().replace(['"', '\''], "").replace(char::is_whitespace, " ")
}

/// The first word in lower case, and what follows it, without the braces of an object.
fn split_name(text: &str) -> (String, &str) {
    let text =
        text.strip_prefix('{').and_then(|text| text.strip_suffix('}')).unwrap_or(text).trim();
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    (name.to_lowercase(), rest.trim_start_matches([' ', ':', '=']))
}

/// The text up to its last digit or bracket, and the word after that.
fn split_unit(text: &str) -> (&str, &str) {
    let numbers = text.trim_end_matches(char::is_alphabetic);
    if numbers.is_empty() { (text, "") } else { (numbers.trim_end(), &text[numbers.len()..]) }
}

/// `2x1`, `2 ft × 1 ft`, `1.2,0.3` or `2 1`. The x of `px` is no separator.
fn split_sizes(text: &str, may_have_decimal_comma: bool) -> Vec<String> {
    let text = text.replace("px", "p\0").replace(['x', 'X', '×', '*'], ";").replace("p\0", "px");
    let items: Vec<&str> = match () {
        () if text.contains(';') => text.split(';').collect(),
        () if text.contains(", ") || text.contains(',') && !may_have_decimal_comma => {
            text.split(if may_have_decimal_comma { ", " } else { "," }).collect()
        }
        () => return words_with_units(&text),
    };
    items.into_iter().map(String::from).collect()
}

/// The innermost brackets; or else what semicolons or spaces separate, put in brackets.
/// `None` if anything else stands between brackets.
fn split_points(text: &str) -> Option<Vec<String>> {
    if !text.contains(OPENING) {
        let items = if text.contains(';') {
            text.split(';').map(String::from).collect()
        } else {
            words_with_units(&text.replace(", ", ","))
        };
        return Some(
            items.iter().map(|item| format!("({})", item.trim().replace(',', " "))).collect(),
        );
    }
    let is_filler = |text: &str| {
        text.chars().all(|c| " ,;".contains(c) || OPENING.contains(&c) || CLOSING.contains(&c))
    };
    let point = |piece: &str| match piece.rfind(OPENING) {
        Some(start) => {
            if is_filler(&piece[..start]) {
                Some(Some(piece[start..].to_owned()))
            } else {
                None
            }
        }
        None => is_filler(piece).then_some(None),
    };
    let points: Option<Vec<_>> = text.split_inclusive(CLOSING).map(point).collect();
    Some(points?.into_iter().flatten().collect())
}

/// Splits at spaces, but keeps a unit with the number before it.
fn words_with_units(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match words.last_mut() {
            Some(last) if word.starts_with(char::is_alphabetic) => last.push_str(word),
            _ => words.push(word.into()),
        }
    }
    words
}

fn foreign_shape(name: &str) -> Option<&'static str> {
    FOREIGN_SHAPES.iter().find(|(names, _)| names.contains(&name)).map(|(_, ours)| *ours)
}

fn not_a_shape(name: &str, text: &str) -> InputError {
    let names = SHAPES.map(|shape| shape.0);
    let remedy = match (foreign_shape(name), nearest(name, names.into_iter())) {
        (Some(ours), _) => format!("for a {name}, write {ours}"),
        (_, Some(guess)) => format!("did you mean {guess}?"),
        _ => format!("use {}, as in box 2x1", listed(names, "or")),
    };
    InputError::new(format!("{} is not a shape; {remedy}", quoted(text)))
}
