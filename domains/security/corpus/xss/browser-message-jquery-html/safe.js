import $ from "jquery";

window.onmessage = function ({ data }) {
  $("#status").text(data.status);
};
