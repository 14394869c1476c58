// React wrappers that Dash and the grid look up by name, so they must exist before the first render.

// Uncontrolled, so that a drag costs React nothing. See components/native.py.
window.commensuraNative = {
  Input: ({ attributes }) => window.React.createElement("input", attributes),
};

window.dashAgGridComponentFunctions = {
  SegmentBadge: ({ value }) =>
    value
      ? window.React.createElement("span", { className: "badge", "data-segment": value }, value)
      : null,
};
