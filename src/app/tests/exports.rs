//! The board as a picture and as an animation.

use egui::Key;

use super::Window;
use crate::app::model::dialog::FilePurpose;
use crate::game::turn::Turn;

#[test]
fn the_picture_has_the_board_and_its_caption() {
    let mut window = Window::new();
    window
        .save_as(FilePurpose::ExportPicture, "verdict.png")
        .key(Key::M)
        .submit("my caption")
        .save_as(FilePurpose::ExportPicture, "note.png");
    let [verdict, note] =
        ["verdict.png", "note.png"].map(|name| image::open(window.path(name)).unwrap().into_rgb8());
    assert!(verdict.width() as usize > 40 * window.state().open.replay().maze.width());
    assert!(verdict.pixels().any(|pixel| pixel.0 == [0xff, 0x5f, 0x6d]), "a red pac");
    let first_difference = verdict.rows().zip(note.rows()).position(|(a, b)| a.ne(b)).unwrap();
    assert!(
        first_difference as u32 > verdict.height().min(note.height()) - 50,
        "only the caption differs"
    );
}

#[test]
fn the_animation_has_moving_frames_for_each_turn() {
    let mut window = Window::new();
    window.save_as(
        FilePurpose::ExportAnimation { first: Turn::nearest(5), last: Turn::nearest(5) },
        "a.gif",
    );
    let gif = gif::DecodeOptions::new()
        .read_info(std::fs::File::open(window.path("a.gif")).unwrap())
        .unwrap();
    let has_news =
        |frame: gif::Frame<'_>| frame.buffer.iter().any(|&index| Some(index) != frame.transparent);
    assert_eq!(
        gif.into_iter().map(|frame| has_news(frame.unwrap())).collect::<Vec<_>>(),
        [true; 7]
    );
}

#[test]
fn a_long_caption_makes_the_picture_taller() {
    let mut window = Window::new();
    window.key(Key::M).submit("short").save_as(FilePurpose::ExportPicture, "short.png");
    window.key(Key::M).submit(&"long ".repeat(150)).save_as(FilePurpose::ExportPicture, "long.png");
    let [short, long] =
        ["short.png", "long.png"].map(|name| image::open(window.path(name)).unwrap());
    assert!(long.height() > short.height() + 30);
}
