// Run these rules of axe-core, and tell of each element that fails one.
async ([rules, describe]) => {
  const options = { runOnly: { type: "rule", values: rules }, resultTypes: ["violations", "incomplete"] };
  const results = await axe.run(document, { ...options, elementRef: true, preload: false });

  // What fails inside a frame is put down to the frame.
  function locate(node) {
    const [outermost, ...inside] = node.target;
    const element = describe(node.element ?? axe.utils.shadowSelect(outermost) ?? document.documentElement);
    if (!inside.length) return element;
    const selector = [element.selector, ...inside.flat()].join(" >> ");
    return { ...element, selector, likeness: element.likeness + node.html, is_written: false };
  }

  function explain(rule, node) {
    const checks = [...node.any, ...node.all, ...node.none];
    return checks.length === 1 ? checks[0].message : rule.help;
  }

  return {
    faults: results.violations.flatMap((rule) =>
      rule.nodes.map((node) => ({ rule: rule.id, element: locate(node), detail: explain(rule, node) })),
    ),
    undecided: Object.fromEntries(results.incomplete.map((rule) => [rule.id, rule.nodes.length])),
  };
}
