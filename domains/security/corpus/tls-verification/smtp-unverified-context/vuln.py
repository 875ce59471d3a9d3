import smtplib
import ssl


def deliver(message):
    context = ssl._create_unverified_context()
    with smtplib.SMTP("mail.example.com", 587, timeout=20) as relay:
        relay.starttls(context=context)
        refused = relay.send_message(message)
    return sorted(refused)
