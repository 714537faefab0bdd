// Plotly's widget is drawn before it has a place on the page, and measures itself again only when the window is resized.
function render({ el }) {
  const fit = () => {
    const picture = el.parentNode?.querySelector(".js-plotly-plot .main-svg");
    const room = picture?.closest(".js-plotly-plot").clientWidth;
    if (room && Math.abs(picture.clientWidth - room) > 4) window.dispatchEvent(new Event("resize"));
  };
  const timer = setInterval(fit, 400);
  return () => clearInterval(timer);
}

export default { render };
