harness_module(guards USES shell ledger policy)
