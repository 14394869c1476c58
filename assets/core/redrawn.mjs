// A React component that paints into its own element, again on a new size, theme or content.
export function redrawn(tag, className, paint, clear) {
  return ({ attributes }) => {
    const ref = window.React.useRef();
    window.React.useEffect(() => {
      const target = ref.current;
      const again = () => target.clientWidth && paint(target, attributes);
      const sizes = new ResizeObserver(again);
      sizes.observe(target);
      document.addEventListener("theme", again);
      return () => {
        sizes.disconnect();
        document.removeEventListener("theme", again);
        clear?.(target);
      };
    }, [JSON.stringify(attributes)]);
    return window.React.createElement(tag, {
      ref,
      className,
      role: "img",
      "aria-label": attributes.label,
    });
  };
}
