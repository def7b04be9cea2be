//! Opens the system's window.

use anyhow::{anyhow, Result};
use egui::ViewportBuilder;

use super::control::launch::Launch;
use super::frame::{App, SETTINGS_KEY};
use crate::support::config::config_folder;

/// With its frame, the window fits a screen of 1280 × 720.
const RESTORED_SIZE: [f32; 2] = [1200.0, 640.0];

/// Opens the window, and returns when it is closed.
pub fn run(launch: Launch) -> Result<()> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"))?;
    let viewport = ViewportBuilder::default()
        .with_app_id("pacscope")
        .with_title("pacscope")
        .with_icon(icon)
        .with_maximized(true)
        .with_inner_size(RESTORED_SIZE)
        .with_min_inner_size([1000.0, 600.0]);
    let options = eframe::NativeOptions {
        viewport,
        renderer: eframe::Renderer::Glow,
        #[cfg(target_os = "linux")]
        event_loop_builder: Some(Box::new(prefer_x11)),
        ..Default::default()
    };
    let create = |context: &eframe::CreationContext<'_>| {
        let saved = context.storage.and_then(|storage| storage.get_string(SETTINGS_KEY));
        let app = App::new(&context.egui_ctx, launch, saved.as_deref(), config_folder().ok());
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native("pacscope", options, Box::new(create)).map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => anyhow!("there is no display to open a window on"),
        error => anyhow!("cannot open a window, which needs OpenGL 2 ({error})"),
    })
}

/// Under Wayland, winit is not told of dropped files. So X11 is taken wherever it is offered, as it
/// is by XWayland.
#[cfg(target_os = "linux")]
fn prefer_x11(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    use winit::platform::x11::EventLoopBuilderExtX11;

    if std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
        builder.with_x11();
    }
}
