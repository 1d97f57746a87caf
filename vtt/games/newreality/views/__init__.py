"""What each viewer sees and may do. State in, drawable values out."""
