pack: guard-destructive

rules:
  - id: aws.delete
    when:
      any:
        - run:
            - "aws s3 {rm,rb}"
            - "aws * {delete,batch-delete,admin-delete,force-delete,terminate,purge,deregister}-*"
            - "aws * {schedule-key-deletion,close-account}"
            - "Remove-{S3,EC2,RDS,DDB,CFN,EKS,ECR,EFS,IAM,SEC}*"
        - {run: "aws s3 sync * s3:*", flags: delete}
    unless:
      - args: help
      - run: ["aws * delete-{message,message-batch,tags,*-tagging}", "Remove-*Tag*"]
    verdict: ask
    reason: "`{command}` would delete resources or data in AWS."
    examples:
      ask:
        - aws s3 rm s3://shop-uploads --recursive
        - aws s3 sync dist s3://shop-site --delete
        - aws --profile prod rds delete-db-instance --db-instance-identifier shop
        - aws ec2 terminate-instances --instance-ids i-0abc
      allow:
        - aws s3 rm s3://shop-uploads --recursive --dryrun
        - aws s3 sync dist s3://shop-site
        - aws ec2 terminate-instances --dry-run --instance-ids i-0abc
        - aws rds delete-db-instance help
        - aws sqs delete-message --receipt-handle abc

  - id: aws.destroy-stack
    when:
      run:
        - "{cdk,aws-cdk,cdktf} destroy"
        - "{sst,serverless,sls} remove"
        - "{sam,amplify} delete"
        - "copilot {app,env,svc} delete"
        - eb terminate
    verdict: ask
    reason: "`{command}` would tear down a deployed stack, with its tables and buckets."
    examples:
      ask: [npx cdk destroy --all, npx sst remove --stage prod, sam delete]
      allow: [npx cdk diff, serverless info]
