#include "tests/support/catch.hpp"
#include "tests/support/judge.hpp"

namespace harness::tests {
namespace {

policy::Policy loaded(const std::string& text) {
  auto policy = policy::policy_from_text(text);
  INFO((policy ? "" : policy.error().message));
  REQUIRE(policy);
  return *std::move(policy);
}

std::string rule(const std::string& when, const std::string& more = "") {
  return "rules: [{id: mine, verdict: deny, reason: No., when: " + when + more + "}]\n";
}

TEST_CASE("strict loading gives the place and the nearest name") {
  const std::vector<std::pair<std::string, std::string>> table = {
      {"version: 1\npaks: []", "2:1: unknown key `paks`; did you mean `packs`?"},
      {"packs: [guard-main-comit]",
       "1:9: unknown pack `guard-main-comit`; did you mean `guard-main-commit`?"},
      {"strict: true\nstrict: false", "2:1: duplicate key `strict`"},
      {"overrides: {git.force-psh: ask}", "did you mean `git.force-push`?"},
      {"overrides: {git.force-push: warn}", "1:29: unknown verdict `warn`"},
      {"lists: {protected_branchs: [a]}", "did you mean `protected_branches`?"},
      {"lists: {protected_branches: {add: ['{{MAIN}}']}}", "unresolved variable {{MAIN}}"},
      {"lists:\n  protected_branches:\n    add: {{MAIN}}", "3:11: an unresolved {{VARIABLE}}"},
      {"version: 2", "upgrade"},
      {"packs: 'open", "never closed"},
      {"version: 1\n---\nstrict: true", "second document"},
      {"programs: {a: {operands: {reads: lats}}}", "did you mean `last`?"},
      {rule("{args: {regex: '('}}"), "bad regex"},
      {rule("{write: a}"), "did you mean `writes`?"},
      {rule("{fact: exist}"), "did you mean `exists`?"},
      {rule("{reads: {list: nope}}"), "unknown list `nope`"},
      {rule("{reads: a, writes: b}"), "one effect"},
      {rule("{}"), "cannot be empty"},
      {"rules: [{id: secrets.read, when: {run: a}, verdict: allow}]", "is built in"},
  };
  for (const auto& [text, expected] : table) {
    const auto policy = policy::policy_from_text(text);
    INFO(text << "\n" << (policy ? "it loaded" : policy.error().message));
    CHECK((!policy && base::contains(policy.error().message, expected)));
  }
}

TEST_CASE("a byte-order mark and CRLF read the same") {
  CHECK(rules_met(loaded("\xEF\xBB\xBFversion: 1\r\nstrict: true\r\n"), "$CXX a.c") ==
        "strict.unknown-word");
}

TEST_CASE("a no-break space reads as a space") {
  CHECK(rules_met(loaded(rule("{run: fly\u00A0deploy}")), "fly deploy") == "mine");
}

TEST_CASE("conditions match effects, not text") {
  struct Row {
    std::string policy;
    Strings met;
    Strings unmet;
  };
  const std::vector<Row> table = {
      {rule("{run: fly deploy, args: {regex: prod}}"),
       {"cd api && env A=1 fly deploy -a shop-prod", "/opt/fly --app prod deploy"},
       {"fly deploy -a staging", "echo fly deploy prod", "fly deploy prod --help"}},
      {rule("{writes: 'src/gen/**'}", ", unless: {writes: src/gen/README.md}"),
       {"sed -i s/a/b/ src/gen/a.c", "cd src; echo > gen/a", "tee src/gen/README.md src/gen/a"},
       {"cat src/gen/a.c", "cp a src/gen/README.md", "touch lib/src/gen/a"}},
      {rule("{run: git push, flags: --force}"),
       {"git push -uf", "git -C . push --force"},
       {"git push"}},
      {rule("{run: deploy, flags: x}"), {"deploy -vx"}, {"deploy -v -- -x"}},
      {rule("{run: deploy, options: {env: prod}}"),
       {"deploy --env prod", "deploy --env=prod"},
       {"deploy --env test prod"}},
      {rule("{deletes: 'src/*.c'}"), {"rm -r src", "mv src/a.c b.c"}, {"rm -r src/gen"}},
      {rule("{run: make, not: {branch: feature}}"), {"git switch main && make"}, {"make"}},
      {rule("{any: [{run: a}, {reads: '*.csv'}]}"), {"a", "sort < b.csv"}, {"ls b.csv"}},
      {rule("{run: make, variables: {MODE: prod}}"), {"MODE=prod make"}, {"MODE=dev make", "make"}},
      {"lists: {mine: ['*.sql']}\n" + rule("{writes: {list: mine}}"), {"touch a.sql"}, {"touch a"}},
      {"programs: {zap: {options: {o: [-o]}, flags: {dry_run: [-n]}, operands: {writes: last}}}\n" +
           rule("{writes: a}"),
       {"zap b a", "zap a -o b"},
       {"zap a b", "zap -n a"}},
  };
  const workspace::Given given{.files = {{"src/a.c", ""}, {"src/gen/a.c", ""}}};
  for (const Row& row : table) {
    const policy::Policy policy = loaded(row.policy);
    for (const Strings* commands : {&row.met, &row.unmet}) {
      for (const auto& command : *commands) {
        INFO(row.policy << command);
        CHECK(base::contains(rules_met(policy, command, given), "mine") == (commands == &row.met));
      }
    }
  }
}

TEST_CASE("the index finds a rule whatever the shape of its programs, and finds it once") {
  const std::vector<std::pair<std::string, std::string>> table = {
      {"{run: 'Drop-*'}", "drop-Widget a"},
      {"{run: '*ctl * wipe'}", "acmectl disk wipe"},
      {"{run: '** wipe'}", "acme disk wipe"},
      {"{run: '?'}", "x"},
      {"{run: '[ab]cme'}", "acme"},
      {"{run: [acme wipe, 'ac* wipe']}", "acme wipe"},
      {"{run: [acme wipe, acme]}", "acme list"},
      {"{run: [acme wipe, other, 'z* x']}", "other"},
      {"{any: [{run: acme wipe}, {run: 'oth*'}, {writes: a.txt}]}", "touch a.txt"},
      {"{all: [{run: '*'}, {run: 'ac* wipe'}]}", "acme wipe"},
      {"{run: 'tou*', writes: a.txt}", "touch a.txt"},
  };
  for (const auto& [when, command] : table) {
    INFO(when);
    const policy::Policy policy = loaded(rule(when));
    CHECK(rules_met(policy, command) == "mine");
    CHECK(rules_met(policy, "ls").empty());
  }
}

TEST_CASE("a reason names the call's branch and seat, whatever the effect") {
  const policy::Policy policy =
      loaded("rules: [{id: mine, when: {run: fly}, verdict: ask, reason: '{seat} on {branch}'}]");
  workspace::FakeDisk facts({.branch = "release"});
  const auto call = ports::make_shell_call(workspace::FakeDisk::root, "fly deploy");
  CHECK(guards::decide(call, policy, facts).findings.at(0).reason == "main on release");
}

TEST_CASE("any tool reaches rules by its name and input") {
  const policy::Policy policy =
      loaded(rule("{tool: 'mcp__db__*', input: {query.text: {regex: '(?i)drop'}}}"));
  const auto input = [](const char* text) {
    return Json::object({{"query", Json::object({{"text", text}})}});
  };
  CHECK(rules_met(policy, "mcp__db__run", input("DROP TABLE a")) == "mine");
  CHECK(rules_met(policy, "mcp__db__run", input("SELECT 1")).empty());
  CHECK(rules_met(policy, "mcp__docs__search", input("drop")).empty());
}

TEST_CASE("overrides and list edits change built-in rules") {
  CHECK(rules_met(loaded("overrides: {protect-secrets: allow}"), "cat .env").empty());
  CHECK(rules_met(loaded("overrides: {protect-secrets: allow, secrets.read: ask}"), "cat .env") ==
        "secrets.read");
  for (const char* text : {"lists: {env_files: {remove: [.env.test]}}",
                           "overrides: {secrets.read: {unless: {reads: .env.test}}}"}) {
    CHECK(rules_met(loaded(text), "cat .env.test").empty());
    CHECK(rules_met(loaded(text), "cat .env") == "secrets.read");
  }
  CHECK(
      rules_met(loaded("packs: guard-main-commit\nlists: {protected_branches: {add: 'release/*'}}"),
                "git commit", {.branch = "release/1"}) == "branch.commit");
}

}  // namespace
}  // namespace harness::tests
