exports.XML_OPTIONS = { nocdata: true, noent: true };
