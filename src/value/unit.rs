//! Units: a table of exact factors, and their products and quotients.

use std::{
    cell::RefCell,
    f64::consts::{PI, TAU},
};

use enumset::EnumSet;
use strum::IntoEnumIterator;

use super::{
    error::{InputError, Result},
    name::nearest,
    notation::Notation,
    phrase::quoted,
    quantity::{Powers, Quantity},
};

const POUND: f64 = 45_359_237.0; // in 10⁻⁸ kg
const POUND_FORCE: f64 = POUND * 980_665.0; // in 10⁻¹³ N
const DALTON: f64 = 1.660_539_068_92e-27; // in kg

/// A pixel has no size in metres, so a scenario in pixels stays in pixels.
const PIXEL: &[&str] = &["px", "pixel"];

/// The first name of each US customary unit.
#[rustfmt::skip]
const US_UNITS: [&str; 14] = [
    "lb", "oz", "grain", "shortton", "longton", "slug", "in", "ft", "yd", "mi", "mph", "fps", "ftlbf", "lbf",
];

/// Each unit's names, its quantity, and its size in SI as a numerator and a denominator.
/// The factors are the defined ones, except the dalton, which is measured.
#[rustfmt::skip]
static UNITS: [(&[&str], Quantity, f64, f64); 51] = {
    use Quantity::*;
    [
        (&["%", "percent"], Ratio, 1.0, 100.0),
        (&["kg", "kgs", "kilogram"], Mass, 1.0, 1.0),
        (&["g", "gram"], Mass, 1.0, 1e3),
        (&["mg", "milligram"], Mass, 1.0, 1e6),
        (&["t", "Mg", "tonne"], Mass, 1e3, 1.0),
        (&["lb", "lbs", "lbm", "pound"], Mass, POUND, 1e8),
        (&["oz", "ounce"], Mass, POUND, 16e8),
        (&["grain", "gr"], Mass, POUND, 7000e8),
        (&["shortton"], Mass, POUND * 2000.0, 1e8),
        (&["longton"], Mass, POUND * 2240.0, 1e8),
        (&["slug"], Mass, POUND_FORCE, 3048e9),
        (&["u", "amu", "Da"], Mass, DALTON, 1.0),
        (&["m", "metre", "meter"], Length, 1.0, 1.0),
        (&["km", "kilometre", "kilometer"], Length, 1e3, 1.0),
        (&["cm", "centimetre", "centimeter"], Length, 1.0, 100.0),
        (&["mm", "millimetre", "millimeter"], Length, 1.0, 1e3),
        (&["in", "inch", "inches"], Length, 254.0, 1e4),
        (&["ft", "foot", "feet"], Length, 3048.0, 1e4),
        (&["yd", "yard"], Length, 9144.0, 1e4),
        (&["mi", "mile"], Length, 1_609_344.0, 1e3),
        (&["nmi"], Length, 1852.0, 1.0),
        (PIXEL, Length, 1.0, 1.0),
        (&["s", "sec", "second"], Time, 1.0, 1.0),
        (&["ms", "millisecond"], Time, 1.0, 1e3),
        (&["us", "µs", "μs", "microsecond"], Time, 1.0, 1e6),
        (&["ns", "nanosecond"], Time, 1.0, 1e9),
        (&["min", "minute"], Time, 60.0, 1.0),
        (&["h", "hr", "hour"], Time, 3600.0, 1.0),
        (&["ms^-1", "ms-1", "ms⁻¹"], Speed, 1.0, 1.0),
        (&["mph"], Speed, 44_704.0, 1e5),
        (&["fps"], Speed, 3048.0, 1e4),
        (&["kph", "kmh", "kmph"], Speed, 10.0, 36.0),
        (&["knot", "kn", "kt", "kts"], Speed, 1852.0, 3600.0),
        (&["deg", "°", "º", "degree"], Angle, PI, 180.0),
        (&["rad", "radian"], Angle, 1.0, 1.0),
        (&["rev", "turn"], Angle, TAU, 1.0),
        (&["rpm"], Spin, PI, 30.0),
        (&["kgm2", "kgm^2", "kgm²"], Inertia, 1.0, 1.0),
        (&["J", "joule"], Energy, 1.0, 1.0),
        (&["mJ"], Energy, 1.0, 1e3),
        (&["kJ"], Energy, 1e3, 1.0),
        (&["MJ"], Energy, 1e6, 1.0),
        (&["eV"], Energy, 1.602_176_634e-19, 1.0),
        (&["keV"], Energy, 1.602_176_634e-16, 1.0),
        (&["MeV"], Energy, 1.602_176_634e-13, 1.0),
        (&["meV"], Energy, 1.602_176_634e-22, 1.0),
        (&["ftlbf"], Energy, POUND_FORCE * 3048.0, 1e17),
        (&["N", "newton"], Force, 1.0, 1.0),
        (&["kN", "KN"], Force, 1e3, 1.0),
        (&["lbf"], Force, POUND_FORCE, 1e13),
        (&["Ns", "NS"], Impulse, 1.0, 1.0),
    ]
};

/// The units that a calculation by hand would stay in: how each is noted, its name and its size.
#[rustfmt::skip]
pub const HAND_UNITS: [(Notation, Quantity, &str, f64); 13] = {
    use {Notation::*, Quantity::{Mass, Speed}};
    [
        (Grams, Mass, "g", 1e-3), (Tonnes, Mass, "t", 1e3), (Pounds, Mass, "lb", POUND / 1e8), (Ounces, Mass, "oz", POUND / 16e8),
        (ShortTons, Mass, "short-ton", POUND * 2e-5), (Slugs, Mass, "slug", POUND_FORCE / 3048e9), (Daltons, Mass, "u", DALTON),
        (CentimetresPerSecond, Speed, "cm/s", 0.01), (KilometresPerHour, Speed, "km/h", 10.0 / 36.0), (KilometresPerSecond, Speed, "km/s", 1e3),
        (FeetPerSecond, Speed, "ft/s", 0.3048), (MilesPerHour, Speed, "mph", 0.447_04), (Knots, Speed, "knots", 1852.0 / 3600.0),
    ]
};

const MAX_RECENT: usize = 16;

thread_local! {
/// The units that were read last, as a file names the same few in every row.
static RECENT: RefCell<Vec<(String, Unit)>> = const { RefCell::new(Vec::new()) };
}

/// A unit's size in the base unit, kept as a fraction so that 36 km/h is exactly 10 m/s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    pub quantity: Quantity,
    /// How a number with this unit is written.
    pub notation: EnumSet<Notation>,
    numerator: f64,
    denominator: f64,
}

impl Unit {
    /// Reads a unit of any quantity, such as `lb`, `km/h` or `kg·m²`.
    pub fn parse(text: &str) -> Option<Self> {
        let Factor { powers, numerator, denominator, notation: own } =
            product(&join_tons(text.trim()))?;
        let quantity = Quantity::iter().find(|quantity| quantity.powers() == powers)?;
        let (numerator, denominator) = match quantity {
            Quantity::Angle if numerator == PI => (1.0, 1.0),
            Quantity::Angle => (numerator * 180.0, denominator * PI),
            _ => (numerator, denominator),
        };
        let notation = match quantity {
            Quantity::Angle | Quantity::Ratio => EnumSet::empty(),
            _ if numerator == denominator => own | Notation::BaseUnit,
            _ => {
                let by_hand = HAND_UNITS.iter().filter(|&&(_, of, _, size)| {
                    of == quantity && (numerator / denominator / size - 1.0).abs() < 1e-12
                });
                own | Notation::OtherUnit | by_hand.map(|unit| unit.0).collect::<EnumSet<_>>()
            }
        };
        let mixes_lengths = own.is_superset(Notation::Pixels | Notation::RealLength);
        ((numerator / denominator).is_normal() && !mixes_lengths).then_some(Self {
            quantity,
            notation,
            numerator,
            denominator,
        })
    }

    /// Reads a unit that must measure `quantity`.
    pub fn of(quantity: Quantity, text: &str) -> Result<Self> {
        RECENT.with_borrow_mut(|recent| {
            if let Some((_, unit)) =
                recent.iter().find(|(name, unit)| unit.quantity == quantity && name == text)
            {
                return Ok(*unit);
            }
            let unit = Self::look_up(quantity, text)?;
            recent.truncate(MAX_RECENT - 1);
            recent.insert(0, (text.into(), unit));
            Ok(unit)
        })
    }

    fn look_up(quantity: Quantity, text: &str) -> Result<Self> {
        // In capitals, `KN` is a force or a speed, and only the quantity tells which.
        let from_capitals = || {
            if text.contains(char::is_lowercase) { None } else { Self::parse(&text.to_lowercase()) }
        };
        let fits = |unit: &Self| unit.quantity == quantity;
        if let Some(unit) = Self::parse(text).filter(fits).or_else(|| from_capitals().filter(fits))
        {
            return Ok(unit);
        }
        refuse_ton(text)?;
        let cause = match Self::parse(text) {
            Some(unit) => {
                format!(
                    "{} is the unit of {}, not {}",
                    quoted(text),
                    unit.quantity.noun(),
                    quantity.noun()
                )
            }
            None => format!("{} is not a known unit", quoted(text)),
        };
        let remedy = match nearest(text, quantity.example_units()) {
            Some(guess) => format!("did you mean {guess}?"),
            None if quantity == Quantity::Ratio => "write a plain number or a percentage".into(),
            None => {
                format!(
                    "use one such as {}",
                    quantity.example_units().collect::<Vec<_>>().join(", ")
                )
            }
        };
        Err(InputError::new(format!("{cause}; {remedy}")))
    }

    /// Reads a unit of any quantity, or suggests a similar one.
    pub fn any(text: &str) -> Result<Self> {
        refuse_ton(text)?;
        Self::parse(text).filter(|unit| unit.quantity != Quantity::Ratio).ok_or_else(|| {
            let examples = Quantity::iter().skip(1).flat_map(Quantity::example_units);
            let remedy = nearest(text, examples).map_or_else(
                || "use units such as mph, km/h, lb, ft, kJ, ft*lbf or rpm".into(),
                |guess| format!("did you mean {guess}?"),
            );
            InputError::new(format!("{} is not a known unit; {remedy}", quoted(text)))
        })
    }

    pub fn is_base(&self) -> bool {
        self.numerator == self.denominator
    }

    pub fn in_base_unit(&self, value: f64) -> f64 {
        scaled(value, self.numerator, self.denominator)
    }

    pub fn in_this_unit(&self, base_value: f64) -> f64 {
        scaled(base_value, self.denominator, self.numerator)
    }
}

fn scaled(value: f64, numerator: f64, denominator: f64) -> f64 {
    let product = value * numerator;
    if product.is_normal() { product / denominator } else { value * (numerator / denominator) }
}

fn refuse_ton(text: &str) -> Result<()> {
    if ["ton", "tons"].iter().any(|ton| ton.eq_ignore_ascii_case(text.trim())) {
        return Err(InputError::new(format!(
            "{} is ambiguous; write t for 1000 kg, short-ton for 2000 lb, or long-ton for 2240 lb",
            quoted(text)
        )));
    }
    Ok(())
}

/// `short-ton` is one name, and not a product.
fn join_tons(text: &str) -> String {
    ["-ton", " ton", "_ton"].iter().fold(text.to_owned(), |text, ton| text.replace(ton, "ton"))
}

struct Factor {
    powers: Powers,
    numerator: f64,
    denominator: f64,
    /// Whether it has pixels, a real length or a US unit in it.
    notation: EnumSet<Notation>,
}

/// Multiplies out `kg·m²/s`. Everything after a slash divides.
fn product(text: &str) -> Option<Factor> {
    if let Some(factor) = named(text) {
        return Some(factor);
    }
    let mut total =
        Factor { powers: [0; 4], numerator: 1.0, denominator: 1.0, notation: EnumSet::empty() };
    for (index, side) in text.replace(" per ", "/").split('/').enumerate() {
        // `1/kg`, or `0.5 /kg` without its number.
        if index == 0 && matches!(side.trim(), "" | "1") && text.contains('/') {
            continue;
        }
        let terms = terms(side);
        if terms.is_empty() || index > 1 || terms.len() > 4 {
            return None;
        }
        for term in terms {
            let (name, power) = split_power(term)?;
            let Factor { powers, numerator, denominator, notation } = named(name)?;
            let power = if index == 0 { power } else { -power };
            let (up, down) =
                if power > 0 { (numerator, denominator) } else { (denominator, numerator) };
            total.powers = std::array::from_fn(|i| total.powers[i] + powers[i] * power);
            total.numerator *= up.powi(power.abs());
            total.denominator *= down.powi(power.abs());
            total.notation |= notation;
        }
    }
    Some(total)
}

/// Splits at any sign for "times". A hyphen is one, as in `ft-lbf`, unless a digit follows it.
fn terms(text: &str) -> Vec<&str> {
    let mut terms = Vec::new();
    let mut start = 0;
    for (at, character) in text.char_indices() {
        let next = at + character.len_utf8();
        let joins = character == '-' && text[next..].starts_with(char::is_alphabetic);
        if joins || character.is_whitespace() || "·⋅*.×".contains(character) {
            terms.push(&text[start..at]);
            start = next;
        }
    }
    terms.push(&text[start..]);
    terms.retain(|term| !term.is_empty());
    terms
}

fn split_power(term: &str) -> Option<(&str, i32)> {
    let (name, power) = term.split_at(term.find(|c| "^-⁻²12".contains(c)).unwrap_or(term.len()));
    let power = match power.strip_prefix('^').unwrap_or(power) {
        "" if power.is_empty() => 1,
        "2" | "²" => 2,
        "-1" | "⁻¹" => -1,
        "-2" | "⁻²" => -2,
        _ => return None,
    };
    Some((name, power))
}

fn named(name: &str) -> Option<Factor> {
    let find = |same: &dyn Fn(&str) -> bool| UNITS.iter().find(|row| row.0.iter().any(|n| same(n)));
    // `KG` and `Mph` are only in the wrong case, but `Mm` and `Ms` would be mega-units.
    let case_matters = matches!(name.as_bytes(), [b'M', second] if second.is_ascii_lowercase());
    let singular = name.strip_suffix(['s', 'S']).filter(|singular| singular.len() > 2);
    let &(names, quantity, numerator, denominator) = find(&|known| known == name)
        .or_else(|| find(&|known| !case_matters && known.eq_ignore_ascii_case(name)))
        .or_else(|| find(&|known| singular.is_some_and(|word| known.eq_ignore_ascii_case(word))))?;
    let powers = quantity.powers();
    let mut notation = EnumSet::empty();
    if powers[1] != 0 {
        notation |= if names == PIXEL { Notation::Pixels } else { Notation::RealLength };
    }
    if US_UNITS.contains(&names[0]) {
        notation |= Notation::UsUnit;
    }
    Some(Factor { powers, numerator, denominator, notation })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn factors_match_their_definitions() {
        use Quantity::*;
        #[rustfmt::skip]
        let cases = [
            ("g", Mass, 1e-3), ("mg", Mass, 1e-6), ("t", Mass, 1e3), ("Mg", Mass, 1e3), ("KG", Mass, 1.0),
            ("lb", Mass, 0.45359237), ("pounds", Mass, 0.45359237), ("oz", Mass, 0.028349523125),
            ("slug", Mass, 14.593902937206364), ("u", Mass, 1.66053906892e-27),
            ("km", Length, 1e3), ("cm", Length, 0.01), ("mm", Length, 1e-3), ("in", Length, 0.0254),
            ("ft", Length, 0.3048), ("yd", Length, 0.9144), ("mi", Length, 1609.344), ("nmi", Length, 1852.0),
            ("ms", Time, 1e-3), ("min", Time, 60.0), ("h", Time, 3600.0),
            ("mph", Speed, 0.44704), ("mi/h", Speed, 0.44704), ("miles per hour", Speed, 0.44704),
            ("kph", Speed, 1.0 / 3.6), ("Km/H", Speed, 1.0 / 3.6), ("knots", Speed, 0.5144444444444445),
            ("ms^-1", Speed, 1.0), ("m s⁻¹", Speed, 1.0), ("mm/ms", Speed, 1.0),
            ("°", Angle, 1.0), ("rad", Angle, 57.29577951308232),
            ("deg/s", Spin, 0.017453292519943295), ("rpm", Spin, 0.10471975511965977),
            ("kg m^2", Inertia, 1.0), ("g·cm²", Inertia, 1e-7), ("slug*ft2", Inertia, 1.3558179483314003),
            ("kJ", Energy, 1e3), ("ft·lbf", Energy, 1.3558179483314003), ("ft-lbf", Energy, 1.3558179483314003),
            ("grain", Mass, 6.479891e-5), ("short-ton", Mass, 907.18474), ("short tons", Mass, 907.18474),
            ("long-ton", Mass, 1016.0469088), ("fps", Speed, 0.3048), ("lbf*ft*s^2", Inertia, 1.3558179483314003),
            ("KN", Force, 1e3), ("KN", Speed, 0.5144444444444445), ("ns", Time, 1e-9), ("px/ms", Speed, 1e3),
            ("1/g", InverseMass, 1e3), ("kg^-1", InverseMass, 1.0),
            ("lbf", Force, 4.4482216152605), ("kN", Force, 1e3), ("N·s", Impulse, 1.0), ("kg*m/s", Impulse, 1.0),
        ];
        for (text, quantity, factor) in cases {
            let found = Unit::of(quantity, text).unwrap().in_base_unit(1.0);
            assert!(
                (found / factor - 1.0).abs() < 1e-15,
                "{text}: expected {factor}, found {found}"
            );
        }
    }

    #[test]
    fn doubtful_units_are_refused() {
        for text in
            ["ton", "nm", "Mm", "Ms", "m/", "/s", "m^3", "m/s/s/s", "kg^", "", "kg*px*m", "/"]
        {
            assert_eq!(Unit::parse(text), None, "{text}");
        }
    }

    #[test]
    fn every_base_unit_reads_back() {
        for quantity in Quantity::iter().skip(1) {
            assert!(Unit::of(quantity, quantity.base_unit()).unwrap().is_base());
        }
    }
}
