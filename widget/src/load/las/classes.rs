//! The ASPRS's classes of points, in the colours that maps give such things.

use crate::color::Rgb;
use crate::model::attribute::Category;

pub(super) fn describe(class: &mut Category) {
    let (name, color) = match class.value {
        0 => ("never classified", Rgb(150, 150, 150)),
        1 => ("unclassified", Rgb(176, 176, 184)),
        2 => ("ground", Rgb(170, 118, 62)),
        3 => ("low vegetation", Rgb(170, 214, 96)),
        4 => ("medium vegetation", Rgb(92, 184, 76)),
        5 => ("high vegetation", Rgb(30, 136, 70)),
        6 => ("building", Rgb(228, 84, 66)),
        7 => ("low noise", Rgb(236, 90, 220)),
        9 => ("water", Rgb(60, 130, 240)),
        10 => ("rail", Rgb(140, 96, 190)),
        11 => ("road", Rgb(104, 112, 128)),
        13 => ("guard wire", Rgb(236, 226, 130)),
        14 => ("conductor", Rgb(240, 204, 40)),
        15 => ("tower", Rgb(244, 150, 40)),
        16 => ("insulator", Rgb(110, 216, 216)),
        17 => ("bridge", Rgb(70, 170, 186)),
        18 => ("high noise", Rgb(190, 60, 160)),
        _ => return,
    };
    class.name = name.into();
    class.color = color;
}
