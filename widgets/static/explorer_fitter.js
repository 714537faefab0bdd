// Plotly's widget is drawn before it has a place on the page, and measures itself again only when the window is resized.
function render({ el }) {
  const fit = () => {
    const picture = el.parentNode?.querySelector(".js-plotly-plot .main-svg");
    const plot = picture?.closest(".js-plotly-plot");
    if (!plot?.clientWidth || Math.abs(picture.clientWidth - plot.clientWidth) <= 4) return;
    // Every redraw sets the height, and plotly then pins the width too.
    delete plot.layout.width;
    window.dispatchEvent(new Event("resize"));
  };
  const timer = setInterval(fit, 400);
  return () => clearInterval(timer);
}

export default { render };
