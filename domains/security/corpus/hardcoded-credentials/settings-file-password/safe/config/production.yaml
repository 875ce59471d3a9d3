mail:
  host: smtp.internal.net
  password: ${MAIL_PASSWORD}
