import $ from "jquery";

window.onmessage = function ({ data }) {
  $("#status").html(data.status);
};
