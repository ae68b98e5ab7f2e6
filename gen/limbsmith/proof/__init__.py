"""Proves allocated instructions against a contract, for all inputs. See docs/proof.md."""
