//! One keep-alive HTTP connection, light enough that ten thousand leave the processor to the server.

use std::net::SocketAddr;

use anyhow::{Context, Result, ensure};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

/// What a phone's browser adds to each request, so that the server has as much to read.
const BROWSER_HEADERS: &str = "Host: 192.168.0.5:8080\r\nConnection: keep-alive\r\n\
    Pragma: no-cache\r\nCache-Control: no-cache\r\nUser-Agent: Mozilla/5.0 (Linux; Android 10; K) \
    AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36\r\nAccept: */*\r\n\
    Accept-Language: ja,en-US;q=0.9,en;q=0.8\r\n";

pub struct Client(TcpStream);

impl Client {
    pub async fn connect(server: SocketAddr) -> Result<Self> {
        let stream = TcpStream::connect(server).await.context("cannot connect")?;
        stream.set_nodelay(true)?;
        Ok(Self(stream))
    }

    pub async fn get(&mut self, path: &str) -> Result<String> {
        self.call("GET", path, "", "").await
    }

    /// The reply's body. Any status but 200 is an error.
    pub async fn call(
        &mut self,
        verb: &str,
        path: &str,
        secret: &str,
        body: &str,
    ) -> Result<String> {
        let (status, reply) = self.send(verb, path, secret, body).await?;
        ensure!(status == 200, "{verb} {path}: {reply}");
        Ok(reply)
    }

    /// The reply's status and body.
    pub async fn send(
        &mut self,
        verb: &str,
        path: &str,
        secret: &str,
        body: &str,
    ) -> Result<(u16, String)> {
        self.ask(verb, path, secret, body).await?;
        self.reply().await.with_context(|| format!("{verb} {path}"))
    }

    pub async fn ask(&mut self, verb: &str, path: &str, secret: &str, body: &str) -> Result<()> {
        let request = format!(
            "{verb} {path} HTTP/1.1\r\n{BROWSER_HEADERS}Authorization: Bearer {secret}\r\n\
             Content-Length: {}\r\n\r\n{body}",
            body.len()
        );
        Ok(self.0.write_all(request.as_bytes()).await?)
    }

    pub async fn reply(&mut self) -> Result<(u16, String)> {
        let mut bytes = Vec::with_capacity(2048);
        loop {
            ensure!(self.0.read_buf(&mut bytes).await? > 0, "the server hung up");
            let mut headers = [httparse::EMPTY_HEADER; 16];
            let mut head = httparse::Response::new(&mut headers);
            let httparse::Status::Complete(start) = head.parse(&bytes)? else { continue };
            let length = head.headers.iter().find(|header| header.name == "content-length");
            let length: usize = str::from_utf8(length.context("no length")?.value)?.parse()?;
            if bytes.len() >= start + length {
                let body = String::from_utf8(bytes[start..].to_vec())?;
                return Ok((head.code.context("no status")?, body));
            }
        }
    }
}
