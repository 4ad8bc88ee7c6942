use std::fmt;
use std::ops::{Add, Neg, Sub};

/// A turn of 0 to 5 steps of 60°.
///
/// One step takes edge `d` to edge `d + 1`, so east to north-east. On a screen with north up, that
/// is **counter-clockwise**.
///
/// ```
/// use hexgeo::Rotation;
///
/// assert_eq!(Rotation::new(9), None);
/// assert_eq!(Rotation::wrapping(-1).steps(), 5);
/// assert_eq!(Rotation::wrapping(4) + Rotation::HALF, Rotation::wrapping(1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rotation(u8);

impl Rotation {
    /// No turn.
    pub const ZERO: Rotation = Rotation(0);

    /// A turn of 180°.
    pub const HALF: Rotation = Rotation(3);

    /// All six, from 0 steps to 5.
    pub const ALL: [Rotation; 6] =
        [Rotation(0), Rotation(1), Rotation(2), Rotation(3), Rotation(4), Rotation(5)];

    /// A turn of `steps`, if that is 0 to 5.
    #[inline]
    pub const fn new(steps: u8) -> Option<Rotation> {
        if steps < 6 { Some(Rotation(steps)) } else { None }
    }

    /// A turn of any number of steps; negative ones go clockwise.
    #[inline]
    pub const fn wrapping(steps: i32) -> Rotation {
        Rotation(steps.rem_euclid(6) as u8)
    }

    /// The number of steps, 0 to 5.
    #[inline]
    pub const fn steps(self) -> u8 {
        self.0
    }

    /// The number of steps when turning the shorter way, 0 to 3.
    #[inline]
    pub const fn shortest_steps(self) -> u8 {
        if self.0 > 3 { 6 - self.0 } else { self.0 }
    }

    /// The counter-clockwise angle, 0 to 300.
    #[inline]
    pub const fn degrees(self) -> u16 {
        self.0 as u16 * 60
    }
}

/// Writes the number of steps.
impl fmt::Display for Rotation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Add for Rotation {
    type Output = Rotation;
    #[inline]
    fn add(self, other: Rotation) -> Rotation {
        Rotation((self.0 + other.0) % 6)
    }
}

impl Sub for Rotation {
    type Output = Rotation;
    #[inline]
    fn sub(self, other: Rotation) -> Rotation {
        Rotation((self.0 + 6 - other.0) % 6)
    }
}

impl Neg for Rotation {
    type Output = Rotation;
    #[inline]
    fn neg(self) -> Rotation {
        Rotation::ZERO - self
    }
}
