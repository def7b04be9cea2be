//! Opens the system's window.

use anyhow::{anyhow, Result};
use egui::ViewportBuilder;

use super::{App, Launch, SETTINGS_KEY};
use crate::support::config::config_folder;

/// Opens the window, and returns when it is closed.
pub fn run(launch: Launch) -> Result<()> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"))?;
    let viewport = ViewportBuilder::default().with_app_id("pacscope").with_title("pacscope").with_icon(icon);
    let options = eframe::NativeOptions {
        viewport: viewport.with_inner_size([1280.0, 720.0]).with_min_inner_size([1000.0, 600.0]),
        renderer: eframe::Renderer::Glow,
        #[cfg(target_os = "linux")]
        event_loop_builder: Some(Box::new(avoid_dead_wayland)),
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

/// winit takes Wayland whenever `WAYLAND_DISPLAY` is set, even if the compositor that it names is gone.
#[cfg(target_os = "linux")]
fn avoid_dead_wayland(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    use std::env::var_os;
    use std::os::unix::net::UnixStream;
    use std::path::PathBuf;

    use winit::platform::x11::EventLoopBuilderExtX11;

    let Some(display) = var_os("WAYLAND_DISPLAY") else { return };
    let socket = PathBuf::from(var_os("XDG_RUNTIME_DIR").unwrap_or_default()).join(display);
    if UnixStream::connect(socket).is_err() {
        builder.with_x11();
    }
}
