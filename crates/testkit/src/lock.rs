use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
};

/// A transaction of a database's own client, which keeps what it has locked until it is dropped.
pub struct Lock(Child);

impl Lock {
    /// `statements` begin the transaction and take the lock.
    pub fn take(client: &mut Command, statements: &str) -> Self {
        let mut client = client.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(client.stdin.as_mut().unwrap(), "{statements}; SELECT 'locked';").unwrap();
        let said = BufReader::new(client.stdout.as_mut().unwrap()).lines().next();
        assert_eq!(said.unwrap().unwrap(), "locked");
        Self(client)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Waiting closes its input, which ends the transaction.
        let _ = self.0.wait();
    }
}
