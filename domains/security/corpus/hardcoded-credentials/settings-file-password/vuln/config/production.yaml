mail:
  host: smtp.internal.net
  password: heron-and-kite
