def page(title, *sections):
    parts = ["<!doctype html>", f"<title>{title}</title>"]
    for section in sections:
        parts.append(f"<section>{section}</section>")
    return "\n".join(parts)
