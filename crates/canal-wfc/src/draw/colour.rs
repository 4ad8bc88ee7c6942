//! Colours, and their lighter and darker shades.

use crate::Socket;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rgb(pub(super) [u8; 3]);

impl Rgb {
    pub(super) const fn hex(colour: u32) -> Self {
        let [_, red, green, blue] = colour.to_be_bytes();
        Self([red, green, blue])
    }

    /// The colour that stands for a socket: the set's, or else one of ours.
    pub(super) fn of(socket: &Socket) -> Self {
        const STANDARD: [u32; 6] = [0x2F6F9F, 0x86A85A, 0xE39B2D, 0xB5542A, 0x23272B, 0x9A9184];
        let index = usize::from(socket.index);
        if let Some(colour) = socket.colour.map(Self).or(STANDARD.get(index).map(|&c| Self::hex(c)))
        {
            return colour;
        }
        // Steps of the golden angle keep neighbours in the list apart; wet kinds stay among the blues.
        let step = index - STANDARD.len();
        let lightness = [0.62, 0.46, 0.74][step % 3];
        if socket.wet {
            Self::hsl(170 + step * 77 % 125, 0.62, lightness)
        } else {
            Self::hsl((290 + (150 + step * 137) % 230) % 360, 0.42, lightness)
        }
    }

    fn hsl(hue: usize, saturation: f64, lightness: f64) -> Self {
        let reach = saturation * lightness.min(1.0 - lightness);
        Self([0, 240, 120].map(|start| {
            let turn = ((start + hue) % 360) as f64 / 30.0;
            ((lightness - reach * (turn - 3.0).min(9.0 - turn).clamp(-1.0, 1.0)) * 255.0) as u8
        }))
    }

    /// `share` of the way to another colour.
    pub(super) fn towards(self, other: Self, share: f64) -> Self {
        let mix = |i: usize| f64::from(self.0[i]) * (1.0 - share) + f64::from(other.0[i]) * share;
        Self([0, 1, 2].map(|i| mix(i) as u8))
    }

    /// In warm light, by a share from 0 to 1.
    pub(super) fn lit(self, share: f64) -> Self {
        self.towards(Self::hex(0xFFFDF0), share)
    }

    /// In cool shadow, by a share from 0 to 1.
    pub(super) fn shaded(self, share: f64) -> Self {
        self.towards(Self::hex(0x161E22), share)
    }

    pub(super) fn css(self) -> String {
        let [red, green, blue] = self.0;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
