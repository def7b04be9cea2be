//! One request and its answer. This is the only code in pacscope that uses the network.

use anyhow::Result;

pub struct Request<'a> {
    pub url: &'a str,
    pub token: Option<&'a str>,
    /// JSON to post. Without it, the request is a GET.
    pub body: Option<String>,
}

pub struct Response {
    pub status: u16,
    pub retry_after_secs: Option<u64>,
    pub body: String,
}

/// The error for a request that got no answer at all.
#[derive(Debug)]
pub struct Unreachable;

impl std::fmt::Display for Unreachable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("cannot reach CodinGame")
    }
}

#[cfg(not(feature = "site"))]
pub fn send(_: &Request<'_>) -> Result<Response> {
    anyhow::bail!("this pacscope was built without the feature `site`")
}

#[cfg(feature = "site")]
pub use with_network::send;

#[cfg(feature = "site")]
mod with_network {
    use std::time::Duration;

    use anyhow::{bail, Context};
    use ureq::tls::TlsConfig;
    use ureq::{Agent, Error};

    use super::{Request, Response, Result, Unreachable};

    const TIMEOUT: Duration = Duration::from_secs(60);
    const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
    /// A game of 200 turns with all the stderr that the site keeps has about 1 MiB.
    const MAX_BODY_BYTES: u64 = 16 << 20;

    pub fn send(request: &Request<'_>) -> Result<Response> {
        let mut builder = ureq::http::Request::builder().uri(request.url);
        if let Some(token) = request.token {
            builder = builder.header("Authorization", format!("Bearer {token}"));
        }
        let agent = agent(request.url);
        let sent = match &request.body {
            Some(body) => {
                let post = builder.method("POST").header("Content-Type", "application/json");
                agent.run(post.body(body.as_str())?)
            }
            None => agent.run(builder.body(())?),
        };
        let mut response = sent.context(Unreachable)?;
        let retry_after = response.headers().get("Retry-After");
        let retry_after_secs = retry_after.and_then(|text| text.to_str().ok()?.trim().parse().ok());
        let body = match response.body_mut().with_config().limit(MAX_BODY_BYTES).read_to_vec() {
            Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
            Err(Error::BodyExceedsLimit(_)) => {
                bail!("CodinGame's answer is larger than the limit of {} MiB", MAX_BODY_BYTES >> 20)
            }
            Err(error) => return Err(error).context("CodinGame's answer is cut off"),
        };
        Ok(Response { status: response.status().as_u16(), retry_after_secs, body })
    }

    /// It follows no redirect, so the token goes to one host only.
    fn agent(url: &str) -> Agent {
        let mut config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_global(Some(TIMEOUT))
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .user_agent(concat!("pacscope/", env!("CARGO_PKG_VERSION")))
            .tls_config(tls());
        // A proxy could read a plain request, which is only ever for this machine.
        if !url.starts_with("https://") {
            config = config.proxy(None);
        }
        config.build().new_agent()
    }

    #[cfg(not(windows))]
    fn tls() -> TlsConfig {
        TlsConfig::default()
    }

    #[cfg(windows)]
    fn tls() -> TlsConfig {
        use ureq::tls::{RootCerts, TlsProvider};

        let builder = TlsConfig::builder().provider(TlsProvider::NativeTls);
        builder.root_certs(RootCerts::PlatformVerifier).build()
    }
}
