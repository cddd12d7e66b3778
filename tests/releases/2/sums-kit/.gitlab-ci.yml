grade:
  image: python:3.11-slim
  timeout: 15 minutes
  interruptible: true
  script:
    - apt-get update -qq && apt-get install -y -qq default-jdk-headless g++ gcc libc6-dev
    - pip install --quiet -r requirements.txt
    - grader check --format junit=junit.xml --html report.html
  artifacts:
    when: always
    expose_as: report
    expire_in: 30 days
    paths: [report.html]
    reports:
      junit: junit.xml
