//! Each field reads its values as they are written.

use super::key::Key;
use crate::value::{Decimal, Parts, Result, Value};

fn read(key: &str, text: &str, decimal: Decimal) -> Result<Value> {
    Key::named(key).unwrap().value_type().text(text, decimal).map(|parsed| parsed.value)
}

#[test]
fn numbers_are_read_as_written() {
    #[rustfmt::skip]
    let cases = [
        ("e", "1/4", 0.25), ("e", "80 %", 0.8), ("e", ".5", 0.5), ("ma", "150g", 0.15), ("ma", "1/2 t", 500.0),
        ("ma", "Static", f64::INFINITY), ("va", "−36 km/h", -10.0), ("va", "+2.5e-3", 0.0025),
        ("va_angle", "0.5 turn", 180.0),
    ];
    for (key, text, expected) in cases {
        assert_eq!(read(key, text, Decimal::Point), Ok(Value::Number(expected)), "{key} {text}");
    }
}

#[test]
fn vectors_are_read_as_written() {
    use Decimal::*;
    #[rustfmt::skip]
    let cases: [(&str, Decimal, &[f64]); 9] = [
        ("5,0", Point, &[5.0, 0.0]), ("( -2, 0 )", Point, &[-2.0, 0.0]), ("[1,2,3]", Point, &[1.0, 2.0, 3.0]),
        ("36,72 km/h", Point, &[10.0, 20.0]), ("(36, 72) km/h", Point, &[10.0, 20.0]),
        ("36 km/h, 2 m/s", Point, &[10.0, 2.0]), ("[5. 0.5]", Point, &[5.0, 0.5]),
        ("(2,5; 1)", Comma, &[2.5, 1.0]), ("5,-2", Unknown, &[5.0, -2.0]),
    ];
    for (text, decimal, expected) in cases {
        assert_eq!(
            read("va", text, decimal),
            Ok(Value::Vector(Parts::components(expected))),
            "{text}"
        );
    }
    assert_eq!(read("va", "2,5", Comma), Ok(Value::Number(2.5)));
}

#[test]
fn ambiguous_values_are_refused() {
    #[rustfmt::skip]
    let cases = [
        ("ma", "1,5"), ("ma", "1,500"), ("ma", "1 500"), ("ma", "nan"), ("ma", "1e999"), ("ma", "1/0"), ("ma", "0x10"),
        ("ma", "2 m"), ("va", "inf"), ("va", "1,000"), ("va", "5,"), ("va", "(5,0"), ("va", "1,2,3,4"),
        ("va", "(2)"), ("va", "5 0"), ("va", "12@"), ("va", "12 @ 3 m"), ("wa", "1,2"), ("ia", "cube"), ("stick", "maybe"),
    ];
    for (key, text) in cases {
        assert!(read(key, text, Decimal::Point).is_err(), "{key} {text}");
    }
    assert!(read("va", "2,5", Decimal::Unknown).is_err());
}
