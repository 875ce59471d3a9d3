"""Which of Bandit's tests look for the same flaws as our rules, so that a team's `# nosec` comments hold."""

# A test that only remarks on an import, or on any use of a module, excuses no flaw and is left out.
_TESTS_BY_CWE = {
    (22,): "B202 tarfile_unsafe_members",
    (78,): """B601 paramiko_calls B602 subprocess_popen_with_shell_equals_true
        B603 subprocess_without_shell_equals_true B604 any_other_function_with_shell_equals_true
        B605 start_process_with_a_shell B606 start_process_with_no_shell""",
    (79,): """B308 mark_safe B701 jinja2_autoescape_false B702 use_of_mako_templates
        B703 django_mark_safe B704 markupsafe_markup_xss""",
    (89, 564): "B608 hardcoded_sql_expressions B610 django_extra_used B611 django_rawsql_used",
    (94,): "B102 exec_used B307 eval",
    (259, 321, 798): """B105 hardcoded_password_string B106 hardcoded_password_funcarg
        B107 hardcoded_password_default""",
    (295,): """B323 unverified_context B501 request_with_no_cert_validation
        B507 ssh_no_host_key_verification""",
    (326,): "B505 weak_cryptographic_key",
    (327,): "B304 ciphers B305 cipher_modes B502 ssl_with_bad_version",
    (328, 916): "B303 md5 B324 hashlib",
    (330, 338): "B311 random",
    (489,): "B201 flask_debug_true",
    (502,): "B301 pickle B302 marshal B506 yaml_load B614 pytorch_load",
    (611,): "B313 B314 B315 B316 B317 B318 B319 B320",
    (918,): "B310 urllib_urlopen",
}

TESTS = {cwe: tuple(names.split()) for cwes, names in _TESTS_BY_CWE.items() for cwe in cwes}
